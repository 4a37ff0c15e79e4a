// The rules of a cycle. The board asks them why a column would refuse a card, and the engine holds every change to them.
import { type Message, message } from '../i18n/message.ts'
import type { Run } from '../run/run.ts'
import type { Card } from './card-standing.ts'
import { type Cycle, type CyclePhase, type Milestone, PHASES } from './cycles.ts'

export type Subject = Pick<Cycle, 'run' | 'card'>

const phaseName = (phase: CyclePhase): Message => message(`cycles.phase.${phase}`)

export function nextPhase(phase: CyclePhase): CyclePhase | undefined {
  return PHASES[PHASES.indexOf(phase) + 1]
}

function failsCheck(from: CyclePhase, to: CyclePhase): boolean {
  return from === 'check' && to === 'do'
}

/** Why a person cannot move it there. */
export function whyNot({ phase, member, retrospective }: Cycle, to: CyclePhase): Message | undefined {
  const next = nextPhase(phase)
  if (!next) return message('cycles.refused.closed')
  if (member) return message('cycles.refused.agents')
  if (to === phase) return message('cycles.refused.there', { phase: phaseName(phase) })
  if (failsCheck(phase, to)) return undefined
  if (PHASES.indexOf(to) < PHASES.indexOf(phase)) return message('cycles.refused.back')
  if (to !== next) return message('cycles.refused.skips', { phase: phaseName(next) })
  return to === 'done' && !retrospective ? message('cycles.refused.noRetrospective') : undefined
}

/** What a move changes. */
export function moved(cycle: Cycle, to: CyclePhase, now: number): Pick<Cycle, 'phase' | 'failedChecks' | 'closedAt'> {
  const failedChecks = cycle.failedChecks + Number(failsCheck(cycle.phase, to))
  return { phase: to, failedChecks, closedAt: to === 'done' ? now : undefined }
}

/** What the work is judged against. Whether a milestone was reached is no part of it. */
export function planOf({ objective, milestones, estimatedMinutes, estimatedTokens }: Cycle): string {
  return JSON.stringify([
    objective,
    milestones.map(({ title, task }) => [title, task]),
    estimatedMinutes,
    estimatedTokens,
  ])
}

/** Why `next` cannot follow `previous`, whoever asks. No `previous`: it is new. */
export function faultIn(next: Cycle, previous?: Cycle): Message | undefined {
  if (!previous) {
    if (!next.run && !next.card) return message('cycles.refused.noSubject')
    return next.member || next.phase === 'plan'
      ? undefined
      : message('cycles.refused.skips', { phase: phaseName('plan') })
  }
  if (previous.phase === 'done') return message('cycles.refused.closed')
  if (previous.member) return undefined
  if (previous.phase === 'act' && planOf(next) !== planOf(previous)) return message('cycles.refused.judged')
  const looksBack = next.retrospective !== previous.retrospective || next.proposals.length !== previous.proposals.length
  if (looksBack && previous.phase !== 'act') return message('cycles.refused.notInAct')
  if (next.failedChecks !== moved(previous, next.phase, 0).failedChecks) return message('cycles.refused.notInCheck')
  return next.phase === previous.phase ? undefined : whyNot({ ...next, phase: previous.phase }, next.phase)
}

/** A card's runs come and go, so the cycle follows the card. */
export function subjectOf({ id, origin }: Pick<Run, 'id' | 'origin'>): Subject {
  return { run: id, card: origin?.kind === 'card' ? origin.id : undefined }
}

/** Once the work is being judged, a card that was sent back still answers for its last run. */
export function runOf({ run, phase }: Cycle, card?: Pick<Card, 'run' | 'earlier'>): string | undefined {
  const isJudged = phase === 'check' || phase === 'act'
  return phase === 'done' ? run : (run ?? card?.run ?? (isJudged ? card?.earlier.at(-1)?.run : undefined))
}

/** A run or a card has one open cycle at most. */
export function openCycleOn<One extends Cycle>(cycles: readonly One[], { run, card }: Subject): One | undefined {
  return cycles.find(
    (one) => one.phase !== 'done' && !one.member && ((card && one.card === card) || (run && one.run === run)),
  )
}

export function isReached({ task, isReached: byHand }: Milestone, run?: Pick<Run, 'tasks'>): boolean {
  const tied = run?.tasks.find(({ id }) => id === task)
  return tied ? tied.state === 'completed' : byHand
}
