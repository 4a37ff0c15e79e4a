import type { Handlers } from '#shared/api/api.ts'
import type { CycleOutputs } from '#shared/api/cycles.ts'
import type { Engine } from '../../engine/engine.ts'
import { CycleDesk } from './desk.ts'
import { cycleAdviser } from './guidance.ts'
import { propose } from './proposals.ts'
import { Reflections } from './reflections.ts'
import { Turns } from './turns.ts'

export function openCycles(engine: Engine): Pick<Handlers, keyof CycleOutputs> {
  const { records, database, shop } = engine
  const turns = new Turns(database, shop.book)
  engine.on('change', ({ type }) => type === 'reset' && turns.forget())
  const desk = new CycleDesk(records, shop.book)
  const reflections = new Reflections(records, shop.book, turns)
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
