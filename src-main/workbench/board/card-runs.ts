// What ties a card to its run, and what unties it.
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { openGates } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import { answerGate } from '../../runs/rules/answers.ts'
import { discardRun } from '../../runs/rules/controls.ts'
import { type Decision, reopen } from '../../runs/rules/decision.ts'
import { orderRepair } from '../../runs/rules/repairs.ts'
import type { Workshop } from '../../runs/step.ts'
import { whenCaughtUp } from '../../runs/unrecorded-moves.ts'
import type { Records } from '../../store/records.ts'
import type { Board } from './board.ts'

export const CARD_TASK = 'card'

/** Tells a card's next run from those that it has had. */
export function roundOf({ earlier, run }: Card): string {
  return String(earlier.length + (run === undefined ? 1 : 2))
}

export function linkRun(records: Records, card: Card, run: Run): Card {
  const earlier = card.run === undefined ? card.earlier : [...card.earlier, { run: card.run }]
  return records.update('card', card.id, { run: run.id, member: Object.values(run.identities ?? {})[0], earlier })
}

/** A run whose task was skipped has nothing to deliver, and delivering it would call the card done. */
const endIfSkipped: Decision = (run, moment) => (isSkipped(run) ? discardRun(run, moment) : [])

const isSkipped = ({ origin, phase, tasks }: Run): boolean =>
  origin?.kind === 'card' && phase === 'active' && tasks.every(({ state }) => state === 'cancelled')

export function followRuns({ book, records }: Board): void {
  book.on('change', ({ after }) => {
    if (isSkipped(after)) queueMicrotask(() => book.tryTo(after.id, endIfSkipped))
  })
  // The last engine may have died between two steps.
  for (const run of book.unsettled().filter(({ origin }) => origin?.kind === 'card')) {
    if (isSkipped(run)) queueMicrotask(() => book.tryTo(run.id, endIfSkipped))
    if (run.phase !== 'staged' && run.phase !== 'active') continue
    const card = run.origin && records.find('card', run.origin.id)
    if (card?.earlier.some((one) => one.run === run.id)) queueMicrotask(() => book.tryTo(run.id, discardRun))
    else if (card && run.phase === 'staged' && run.origin?.key === roundOf(card)) linkRun(records, card, run)
  }
}

export function rejectCard(shop: Workshop, board: Board, input: ApiInput<'rejectCard'>): Promise<void> {
  return whenCaughtUp(shop, input.run, () => {
    const card = cardOnRun(board, input)
    const facts = discardRun(board.book.get(input.run), board.book.moment())
    // The reason is stored first: the next engine can finish the discarding, but could not know the words.
    putBack(board, card, input)
    board.book.decide(input.run, () => facts)
  })
}

export function reopenCard(shop: Workshop, board: Board, input: ApiInput<'reopenCard'>): Promise<void> {
  return whenCaughtUp(shop, input.run, () => {
    const card = cardOnRun(board, input)
    const { phase } = board.book.get(input.run)
    if (phase === 'delivered' || phase === 'discarded') putBack(board, card, input)
    else board.book.decide(input.run, askForMore(input.note))
  })
}

function cardOnRun({ records }: Board, input: { card: string; run: string }): Card {
  const card = records.get('card', input.card)
  if (card.run !== input.run) throw new Refusal('input', message('board.fault.outdated'))
  return card
}

function putBack({ records }: Board, card: Card, { run, note }: { run: string; note: string }): void {
  records.update('card', card.id, { run: undefined, member: undefined, earlier: [...card.earlier, { run, note }] })
}

function askForMore(note: string): Decision {
  return (run, moment) => {
    const gate = openGates(run).find(({ subject }) => subject.kind === 'acceptance')
    if (gate) return answerGate({ gate: gate.id, answer: 'revise', note })(run, moment)
    const [source] = run.tasks
    if (source?.state !== 'completed') throw new Refusal('input', message('board.fault.noResult'))
    const objective = moment.say(message('board.brief.missing', { title: source.title }))
    return [...reopen(run), ...orderRepair(run, { source, faults: [note], objective }, moment).facts]
  }
}
