// The routes that a person's word would set to work, checked before it is taken.
import type { Catalogue } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import type { Plan } from '../plan/plan.ts'
import type { Gate } from '../run/gate.ts'
import { isFinished } from '../run/lookup.ts'
import { checkChanges } from '../run/proposal.ts'
import { planOf } from '../run/revision.ts'
import type { Run } from '../run/run.ts'
import { type Settings, sizeLimits } from '../settings.ts'
import { settingsOn } from './choose.ts'
import { preflight } from './preflight.ts'

/** One rule can fail a whole team, so members with the same fault are named together. */
export function routeFaults(
  plan: Pick<Plan, 'members' | 'tasks'>,
  settings: Settings,
  catalogue: Catalogue,
): Message[] {
  const groups = Map.groupBy(preflight(plan, settings, catalogue), ({ cause, fix }) => JSON.stringify([cause, fix]))
  return [...groups.values()].flatMap((group) =>
    group
      .slice(0, 1)
      .map(({ cause, fix }) => message('problem.route', { member: group.map(({ member }) => member), cause, fix })),
  )
}

export function routeFaultsAt(run: Run, { subject }: Gate, settings: Settings, catalogue: Catalogue): Message[] {
  const ended = new Set(run.tasks.filter(isFinished).map(({ id }) => id))
  const { members, tasks } =
    subject.kind === 'proposal'
      ? checkChanges(run, subject.changes, { limits: sizeLimits(settings) }).plan
      : planOf(run)
  const plan = { members, tasks: tasks.filter(({ id }) => !ended.has(id)) }
  return routeFaults(plan, settingsOn(run.dsh, settings), catalogue)
}
