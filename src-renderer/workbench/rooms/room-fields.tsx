import type { ReactNode } from 'react'
import type { Fields } from '#shared/workbench/records.ts'
import { companyOf, relayCap } from '#shared/workbench/room-admission.ts'
import { LISTENERS } from '#shared/workbench/rooms.ts'
import { ChoiceField, Field, LineField, TextField } from '../../components/fields.tsx'
import { Tick } from '../../components/tick.tsx'
import { PathField } from '../../new-run/path-field.tsx'
import { hrefOf } from '../../state/location.ts'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'

interface RoomFieldsProps {
  value: Fields<'room'>
  set: (changes: Partial<Fields<'room'>>) => void
}

export function RoomFields({ value, set }: RoomFieldsProps): ReactNode {
  const { t } = useText()
  const [members, teams] = [useRecords('member').value ?? [], useRecords('team').value ?? []]
  const team = teams.find(({ id }) => id === value.team)
  const active = members.filter(({ isRetired }) => !isRetired)
  const listeners = LISTENERS.filter((one) => one !== 'lead' || team?.lead !== undefined || value.listener === one)
  return (
    <>
      <LineField label={t('rooms.field.name')} value={value.name} onText={(name) => set({ name })} />
      {teams.length > 0 && (
        <ChoiceField
          label={t('rooms.field.team')}
          value={team?.id ?? ''}
          options={[['', t('rooms.field.noTeam')], ...teams.map(({ id, name }) => [id, name] as const)]}
          onChange={(id) => set({ team: id || undefined })}
        />
      )}
      <Field label={t('rooms.field.members')}>
        <fieldset aria-label={t('rooms.field.members')} className="flex flex-wrap gap-x-4">
          {active.map(({ id, name, role }) => {
            const isInTeam = team?.members.includes(id) ?? false
            const others = value.members.filter((other) => other !== id)
            return (
              <fieldset key={id} disabled={isInTeam} className="disabled:opacity-70">
                <Tick
                  title={role}
                  checked={isInTeam || value.members.includes(id)}
                  onTick={(isIn) => set({ members: isIn ? [...others, id] : others })}
                >
                  {name}
                </Tick>
              </fieldset>
            )
          })}
          {active.length === 0 && (
            <a className="link" href={hrefOf({ screen: 'team' })}>
              {t('teams.picker.nobody')}
            </a>
          )}
        </fieldset>
      </Field>
      <Field label={t('rooms.field.workspace')}>
        <PathField
          wanted="folder"
          path={value.workspace ?? ''}
          startIn={value.workspace ?? ''}
          onChange={(path) => set({ workspace: path || undefined })}
        />
      </Field>
      <TextField
        label={t('rooms.field.notice')}
        placeholder={t('rooms.field.noticeHint')}
        value={value.notice}
        onText={(notice) => set({ notice })}
      />
      <ChoiceField
        label={t('rooms.field.listener')}
        value={value.listener}
        options={listeners.map((one) => [one, t(`rooms.listener.${one}`)])}
        onChange={(listener) => set({ listener })}
      />
      <Tick checked={value.allowsRelays} onTick={(allowsRelays) => set({ allowsRelays })}>
        {t('rooms.field.allowsRelays', { most: relayCap(companyOf(value, members, team)) })}
      </Tick>
    </>
  )
}
