// The routes of a run's members, checked before a person's approval sets them to work.
import type { Catalogue } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { settingsOn } from '#shared/models/choose.ts'
import { preflight } from '#shared/models/preflight.ts'
import { Refusal } from '#shared/problem.ts'
import type { Gate } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { checkChanges } from '#shared/run/proposal.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { type Settings, sizeLimits } from '#shared/settings.ts'

export function requireRoutes(run: Run, { subject }: Gate, settings: Settings, catalogue: Catalogue): void {
  const ended = new Set(run.tasks.filter(isFinished).map(({ id }) => id))
  const { members, tasks } =
    subject.kind === 'proposal'
      ? checkChanges(run, subject.changes, { limits: sizeLimits(settings) }).plan
      : planOf(run)
  const plan = { members, tasks: tasks.filter(({ id, kind }) => !ended.has(id) && kind !== 'approval') }
  const problems = preflight(plan, settingsOn(run.dsh, settings), catalogue).map(({ member, cause, fix }) => ({
    message: message('problem.route', { member, cause, fix }),
  }))
  if (problems.length > 0) throw new Refusal('needs-person', problems)
}
