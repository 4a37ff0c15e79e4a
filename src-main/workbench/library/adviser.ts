// How the library reaches members.
import type { Run } from '#shared/run/run.ts'
import { identityOf } from '#shared/workbench/teams.ts'
import type { Adviser } from '../../runs/advisers.ts'
import type { TaskAtWork } from '../../runs/rules/decision.ts'
import type { Records } from '../../store/records.ts'
import { type Audience, type Entry, type Shelf, shelfFor } from './shelf.ts'
import { isOffered, quotedPart, standingParts, type Telling } from './telling.ts'
import { recallTool, suggestTool } from './tools.ts'

export interface Reading extends Shelf {
  audience: Audience
  standing: Telling[]
  quoted: Telling
  /** In force, and not in the system prompt in full. */
  untold: Entry[]
}

export function readingFor(records: Records, run: Run, task: TaskAtWork): Reading {
  const audience = {
    workspace: run.workspace,
    rooms: roomsOf(records, run),
    member: identityOf(run, task.attempt.member),
  }
  const shelf = shelfFor(run.dsh === 'demo' ? [] : records.all('entry'), audience)
  const standing = standingParts(shelf.inForce)
  const told = new Set(standing.flatMap((one) => (one.part === 'catalogue' ? [] : one.told)))
  const words = [run.goal, task.title, task.description, task.objective, ...task.acceptance].join('\n')
  const quoted = quotedPart(shelf.inForce, told, words, new Date())
  return { ...shelf, audience, standing, quoted, untold: shelf.inForce.filter((entry) => !told.has(entry)) }
}

function roomsOf(records: Records, { origin }: Run): string[] {
  if (origin?.kind !== 'card') return origin?.kind === 'room' ? [origin.id] : []
  return records.all('subscription').flatMap(({ card, room }) => (card === origin.id ? room : []))
}

export function libraryAdviser(records: Records): Adviser {
  const textsOf = (parts: Telling[]): string[] => parts.map(({ text }) => text).filter(Boolean)
  return {
    instructions: (run, task) => textsOf(readingFor(records, run, task).standing),
    sections: (run, task) => textsOf([readingFor(records, run, task).quoted]),
    tools(run, task) {
      const { audience, inForce, untold, quoted } = readingFor(records, run, task)
      // A prompt is the person's to hand out, so one that nobody named is no reason to pay for the tool.
      const hasMore = quoted.leftOut.length > 0 || untold.some((entry) => entry.type !== 'prompt' && isOffered(entry))
      const recallable = (): Entry[] => inForce.filter((entry) => isOffered(entry) || quoted.leftOut.includes(entry))
      const learns = run.dsh !== 'demo' && (audience.member !== undefined || inForce.length > 0)
      return [hasMore && recallTool(recallable), learns && suggestTool(records, run, task, audience)].filter(
        (tool) => typeof tool === 'object',
      )
    },
  }
}
