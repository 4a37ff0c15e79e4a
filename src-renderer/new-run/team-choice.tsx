import type { ReactNode } from 'react'
import { rosterOf } from '#shared/workbench/teams.ts'
import { Facts } from '../gates/facts.tsx'
import { useRecords } from '../state/records.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { OwnCommands } from '../workbench/team/own-commands.tsx'
import { editDraft, useDraft } from './draft.ts'

/** Out of sight until there is a team to choose. */
export function TeamChoice(): ReactNode {
  const { t } = useText()
  const { team: chosen, template } = useDraft()
  const [teams, everyone = []] = [useRecords('team').value, useRecords('member').value]
  if (!teams || (teams.length === 0 && chosen === undefined)) return null
  const team = teams.find(({ id }) => id === chosen)
  const roster = team ? rosterOf(team, everyone) : []
  const names = roster.map(({ id, name }) => (id === team?.lead ? t('teams.choice.lead', { name }) : name))
  return (
    <div className="grid grid-cols-[5rem_1fr] items-baseline gap-x-3 pt-2">
      <span className="text-muted">{t('teams.choice.label')}</span>
      <div className="min-w-0 space-y-1">
        <select
          aria-label={t('teams.choice.label')}
          value={chosen ?? ''}
          onChange={({ target }) => editDraft({ team: target.value || undefined })}
          className="field w-72 max-w-full"
        >
          <option value="">{t('teams.choice.none')}</option>
          {teams.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          {chosen !== undefined && !team && <option value={chosen}>{t('teams.choice.gone')}</option>}
        </select>
        {team && <p className="text-muted">{joinFacts(...names) || t('teams.problem.nobody', { name: team.name })}</p>}
        {team && template !== undefined && <p className="text-muted">{t('teams.choice.withTemplate')}</p>}
        <Facts>
          <OwnCommands members={roster.map(({ id }) => id)} />
        </Facts>
      </div>
    </div>
  )
}
