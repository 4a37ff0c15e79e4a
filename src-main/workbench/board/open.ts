import type { Handlers } from '#shared/api/api.ts'
import type { BoardOutputs } from '#shared/api/board.ts'
import type { Engine } from '../../engine/engine.ts'
import type { RunDigests } from '../../store/run-digests.ts'
import { Board } from './board.ts'
import { cardGuard } from './card-rules.ts'
import { followRuns, rejectCard, reopenCard } from './card-runs.ts'
import { listResults, resultsOf } from './results.ts'
import { convertTodo, listTodos, releaseTodo, todoGuard } from './todos.ts'

export function openBoard(engine: Engine, digests: RunDigests): Pick<Handlers, keyof BoardOutputs> {
  const { records, shop } = engine
  const board = new Board(records, shop.book)
  const results = digests.of(resultsOf)
  records.guard('card', cardGuard(board))
  records.guard('card', releaseTodo(board))
  records.guard('todo', todoGuard)
  followRuns(board)
  return {
    listCards: (input) => board.list(input),
    getCard: ({ card }) => board.detail(card),
    previewAssignment: async (input) => (await import('./assign.ts')).previewAssignment(engine, board, input),
    assignCard: async (input) => (await import('./assign.ts')).assignCard(engine, board, input),
    rejectCard: (input) => rejectCard(shop, board, input),
    reopenCard: (input) => reopenCard(shop, board, input),
    listResults: (input) => listResults(results().flat(), input),
    listTodos: (input) => listTodos(records, input),
    convertTodo: ({ todo }) => convertTodo(records, todo),
    openNote: ({ scope }) => records.create('note', {}, scope),
  }
}
