import { type ReactNode, useState } from 'react'
import { ChoiceField } from '../../components/fields.tsx'
import { useText } from '../../text/use-text.ts'
import { BriefingPreview } from './briefing-preview.tsx'
import { useScopes } from './scopes.tsx'
import { useWorkspaceChoice } from './workspace-choice.tsx'

export function PreviewPane(): ReactNode {
  const { t } = useText()
  const { all, nameOf, memberName } = useScopes()
  const [workspace, choice] = useWorkspaceChoice()
  const [member, setMember] = useState('')
  const [room, setRoom] = useState('')
  const members = all.flatMap((scope) =>
    scope.kind === 'member' ? [[scope.id, memberName(scope.id) ?? ''] as const] : [],
  )
  const rooms = all.flatMap((scope) => (scope.kind === 'room' ? [[scope.id, nameOf(scope)] as const] : []))
  return (
    <div className="space-y-3">
      <h2 className="flex h-8 items-center text-title font-semibold">{t('library.preview.title')}</h2>
      <div className="flex flex-wrap items-end gap-3 *:grow *:basis-32">
        <ChoiceField
          label={t('library.preview.member')}
          value={member}
          options={[['', t('library.preview.anyone')], ...members]}
          onChange={setMember}
        />
        {choice}
        {rooms.length > 0 && (
          <ChoiceField
            label={t('library.preview.where')}
            value={room}
            options={[['', t('library.preview.inRun')], ...rooms]}
            onChange={setRoom}
          />
        )}
      </div>
      {workspace && <BriefingPreview workspace={workspace} member={member || undefined} room={room || undefined} />}
    </div>
  )
}
