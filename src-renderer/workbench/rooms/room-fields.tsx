import type { ReactNode } from 'react'
import type { Fields } from '#shared/workbench/records.ts'
import { companyOf, relayCap } from '#shared/workbench/room-admission.ts'
import { LISTENERS } from '#shared/workbench/rooms.ts'
import { TextBox } from '../../components/text-box.tsx'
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
      <Field title={t('rooms.field.name')}>
        <input
          aria-label={t('rooms.field.name')}
          value={value.name}
          onChange={(event) => set({ name: event.target.value })}
          className="field w-full"
        />
      </Field>
      {teams.length > 0 && (
        <Field title={t('rooms.field.team')}>
          <select
            aria-label={t('rooms.field.team')}
            value={team?.id ?? ''}
            onChange={(event) => set({ team: event.target.value || undefined })}
            className="field w-full"
          >
            <option value="">{t('rooms.field.noTeam')}</option>
            {teams.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      )}
      <Field title={t('rooms.field.members')}>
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
      <Field title={t('rooms.field.workspace')}>
        <PathField
          wanted="folder"
          path={value.workspace ?? ''}
          startIn={value.workspace ?? ''}
          onChange={(path) => set({ workspace: path || undefined })}
        />
      </Field>
      <Field title={t('rooms.field.notice')}>
        <TextBox
          label={t('rooms.field.notice')}
          placeholder={t('rooms.field.noticeHint')}
          value={value.notice}
          onText={(notice) => set({ notice })}
        />
      </Field>
      <Field title={t('rooms.field.listener')}>
        <select
          aria-label={t('rooms.field.listener')}
          value={value.listener}
          onChange={(event) => set({ listener: LISTENERS.find((one) => one === event.target.value) })}
          className="field w-full"
        >
          {listeners.map((one) => (
            <option key={one} value={one}>
              {t(`rooms.listener.${one}`)}
            </option>
          ))}
        </select>
      </Field>
      <Tick checked={value.allowsRelays} onTick={(allowsRelays) => set({ allowsRelays })}>
        {t('rooms.field.allowsRelays', { most: relayCap(companyOf(value, members, team)) })}
      </Tick>
    </>
  )
}

/** Its control has a label of its own. */
function Field({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="text-small font-semibold text-muted">{title}</p>
      {children}
    </div>
  )
}
