import { type ReactNode, useId } from 'react'
import { chooseRoute } from '#shared/models/choose.ts'
import { routeFault } from '#shared/plan/route.ts'
import { commandFault } from '#shared/workbench/prepare-command.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { asPlanMember, type LastingMember, PERMISSIONS } from '#shared/workbench/teams.ts'
import { EditBar } from '../../components/edit-bar.tsx'
import { Form } from '../../components/form.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { RoutePicker } from '../../models/route-picker.tsx'
import { describeRoute } from '../../models/route-text.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { RoleRow, Row, TextRow } from './fields.tsx'

export function MemberForm({ member }: { member: Stored<'member'> }): ReactNode {
  const { t, say } = useText()
  const edit = useRecordEdit('member', member)
  const { value, set } = edit
  const instructions = useId()
  const fault = commandFault(value.prepare.trim())
  return (
    <Form className="space-y-3" onSubmit={edit.save}>
      <TextRow label={t('teams.name')} value={value.name} onText={(name) => set({ name })} />
      <RoleRow value={value.role} onText={(role) => set({ role })} />
      <TextRow
        label={t('teams.member.profile')}
        placeholder={t('teams.member.profileHint')}
        value={value.profile}
        onText={(profile) => set({ profile })}
      />
      <Row label={t('teams.member.instructions')} control={instructions}>
        <textarea
          id={instructions}
          placeholder={t('teams.member.instructionsHint')}
          value={value.instructions}
          onChange={(event) => set({ instructions: event.target.value })}
          className="field block field-sizing-content max-h-80 min-h-20 w-full resize-none py-1.25"
        />
      </Row>
      <Row label={t('teams.permission.label')} hint={t(`teams.permission.about.${value.permission}`)}>
        <Segmented
          label={t('teams.permission.label')}
          value={value.permission}
          options={PERMISSIONS.map((one) => ({ value: one, label: t(`teams.permission.${one}`) }))}
          onChange={(permission) => set({ permission })}
        />
      </Row>
      <RouteRow member={value} onPick={set} />
      <TextRow
        label={t('teams.prepare.label')}
        hint={fault ? <Fault text={say(fault)} /> : t('teams.prepare.hint')}
        placeholder="npm run generate"
        spellCheck={false}
        aria-invalid={fault !== undefined}
        className="font-mono text-code"
        value={value.prepare}
        onText={(prepare) => set({ prepare })}
      />
      {/* Lets Enter in a field save. */}
      <input type="submit" hidden />
      <EditBar edit={edit} />
    </Form>
  )
}

function RouteRow({
  member,
  onPick,
}: {
  member: LastingMember
  onPick: (route: Partial<LastingMember>) => void
}): ReactNode {
  const text = useText()
  const { t, say } = text
  const [settings, catalogue] = [useSnapshot((all) => all.settings), useSnapshot(({ dsh }) => dsh.catalogue)]
  const efforts = [...new Set(catalogue?.models.flatMap((model) => model.efforts))]
  const { provider, model, effort } = member

  const outcome = (): ReactNode => {
    if (!catalogue) return t('teams.route.unknown')
    const fault = routeFault(member, catalogue)
    if (fault) return <Fault text={say(fault.message)} />
    const { route, reasons } = chooseRoute({ member: asPlanMember(member), settings, catalogue })
    const mayVary = settings.complexityRoutes.length > 0 && !model
    return (
      <output>
        <span className="text-ink">{t('teams.route.resolves', { route: describeRoute(text, route) })}</span>{' '}
        {reasons.map(say).join(' ')} {mayVary && t('teams.route.mayVary')}
      </output>
    )
  }
  return (
    <Row label={t('teams.route.model')} hint={outcome()}>
      <div className="flex gap-2">
        <RoutePicker
          route={{ provider, model, effort }}
          labels={{ model: t('teams.route.model'), effort: t('teams.route.effort') }}
          blank={{ label: t('teams.route.blank'), efforts }}
          onPick={onPick}
        />
      </div>
    </Row>
  )
}

function Fault({ text }: { text: string }): ReactNode {
  return (
    <p className="flex gap-1 text-bad">
      <StatusIcon status="bad" className="mt-px" />
      {text}
    </p>
  )
}
