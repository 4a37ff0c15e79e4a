import type { Handlers } from '#shared/api/api.ts'
import type { CycleOutputs } from '#shared/api/cycles.ts'
import type { Engine } from '../../engine/engine.ts'
import type { RunDigests } from '../../store/run-digests.ts'
import { CycleDesk } from './desk.ts'
import { cycleAdviser } from './guidance.ts'
import { propose } from './proposals.ts'
import { Reflections } from './reflections.ts'
import { stintsOf } from './turns.ts'

export function openCycles({ records, shop }: Engine, digests: RunDigests): Pick<Handlers, keyof CycleOutputs> {
  const stints = digests.of(stintsOf)
  const desk = new CycleDesk(records, shop.book)
  const reflections = new Reflections(records, shop.book, () => stints().flat())
  shop.advisers.push(cycleAdviser(records))
  return {
    startCycle: (subject) => desk.start(subject),
    moveCycle: (move) => desk.move(move),
    giveGuidance: ({ cycle, text }) => desk.guide(cycle, text),
    withdrawGuidance: ({ cycle, text }) => desk.withdraw(cycle, text),
    proposeFromCycle: ({ cycle, ...proposal }) => propose(records, cycle, proposal, shop.book.moment()),
    listCardsOfCycles: () => records.all('cycle').flatMap(({ card }) => (card && records.find('card', card)) || []),
    listMemberTurns: () => reflections.turnsOfMembers(),
    askToReflect: ({ member }) => reflections.ask(member),
  }
}
