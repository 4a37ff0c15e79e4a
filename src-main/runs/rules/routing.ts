// The routes of a run's members, checked before a person's approval sets them to work.
import type { Catalogue } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { preflight } from '#shared/models/preflight.ts'
import { Refusal } from '#shared/problem.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { type Settings, settingsSchema } from '#shared/settings.ts'

/** The demo has a DSH of its own, which knows none of the user's models. */
export function routingSettings({ dsh }: Run, settings: Settings): Settings {
  return dsh === 'demo' ? settingsSchema.parse({}) : settings
}

export function requireRoutes(run: Run, settings: Settings, catalogue: Catalogue): void {
  const plan = { members: run.members, tasks: plannedTasks(run).filter((task) => !isFinished(task)) }
  const problems = preflight(plan, routingSettings(run, settings), catalogue).map(({ member, cause, fix }) => ({
    message: message('problem.route', { member, cause, fix }),
  }))
  if (problems.length > 0) throw new Refusal('needs-person', problems)
}
