// The workbench's lists, at 10,000 tasks and 100,000 messages.
import type { World } from '../e2e/support/world.ts'
import { board } from './board.ts'
import { insights } from './insights.ts'
import { library } from './library.ts'
import { rooms } from './rooms.ts'
import type { Figure } from './support/figures.ts'

export const WORKBENCH: Record<string, (world: World) => AsyncIterable<Figure>> = { board, rooms, insights, library }
