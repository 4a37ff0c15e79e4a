// The phase of an expert-team run. The stored one often stays behind, so the log and the tasks are asked too.
import { type Message, message } from '#shared/i18n/message.ts'
import type { MirroredTask } from '#shared/mirror.ts'
import { foldWord } from './loose.ts'

const PHASES = [
  ['clarify'],
  ['research'],
  ['design'],
  ['specreview'],
  ['方案确认', 'planapproval'],
  ['implement'],
  ['review'],
  ['test'],
  ['deliver'],
]
const PHASE_EVENT = /^[-*]\s*\[[\d:]+\]\s*phase\s*:\s*([^\s—–]+)(.*)/i

/** -1 for a phase that is not known. */
const rankOf = (phase: string): number => PHASES.findIndex((names) => names.includes(foldWord(phase)))

/** By the order of lines: their times have no date, and many are equal. */
export function lastLoggedPhase(log: string): string | undefined {
  // A template's comments hold example lines.
  const lines = log.replace(/<!--[\s\S]*?(-->|$)/g, '').split(/[\r\n]+/)
  for (const line of lines.toReversed()) {
    const [, subject = '', detail = ''] = PHASE_EVENT.exec(line.normalize('NFKC').trim()) ?? []
    const phase = /^(started|completed)$/i.test(subject) ? /[a-z][\w-]*|方案确认/i.exec(detail)?.[0] : subject
    if (phase) return phase.toLowerCase()
  }
  return undefined
}

export function phaseProblems(phase: string, logged: string | undefined, tasks: MirroredTask[]): Message[] {
  const rank = rankOf(phase)
  if (rank < 0) return [message('mirror.run.unknownPhase', { phase })]
  if (logged !== undefined && rankOf(logged) > rank) return [message('mirror.run.phaseBehindLog', { phase, logged })]
  const building = tasks
    .filter(({ kind, state }) => kind === 'implementation' && (state === 'running' || state === 'completed'))
    .map((task) => task.id)
  if (rank >= rankOf('implement') || building.length === 0) return []
  return [message('mirror.run.phaseBehindTasks', { phase, tasks: building })]
}
