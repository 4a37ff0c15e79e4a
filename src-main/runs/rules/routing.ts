// Refuses to set anyone to work on a route that would fail its first request.
import type { Catalogue } from '#shared/dsh.ts'
import type { Message } from '#shared/i18n/message.ts'
import { settingsOn } from '#shared/models/choose.ts'
import { routeFaults, routeFaultsAt } from '#shared/models/gate-routes.ts'
import { Refusal, type RefusalKind } from '#shared/problem.ts'
import { captainsName, teamOf } from '#shared/run/captain.ts'
import type { Gate } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'
import { blankTask } from './derived.ts'

export function requireRoutes(run: Run, gate: Gate, settings: Settings, catalogue: Catalogue): void {
  refuse('needs-person', routeFaultsAt(run, gate, settings, catalogue))
}

/** The captain works before any gate opens. */
export function requireCaptainsRoute(
  run: Pick<Run, 'dsh' | 'charter' | 'members'>,
  settings: Settings,
  catalogue: Catalogue,
): void {
  const name = captainsName(run)
  const tasks = [{ ...blankTask('plan', '', 'plan'), member: name, candidates: [name], derived: { round: 1 } }]
  const members = teamOf({ members: run.members, tasks })
  refuse('input', routeFaults({ members, tasks }, settingsOn(run.dsh, settings), catalogue))
}

function refuse(kind: RefusalKind, faults: Message[]): void {
  if (faults.length > 0) throw new Refusal(kind, faults)
}
