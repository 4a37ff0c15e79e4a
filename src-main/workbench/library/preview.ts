// "What will this member be told?": a run that is never stored, put to the functions that brief a real one.
import type * as z from 'zod'
import type { BriefingPreview, libraryInputs } from '#shared/api/library.ts'
import { completePlan } from '#shared/plan/edits.ts'
import { fold } from '#shared/run/fold.ts'
import { attemptOf, taskById } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { LIBRARY_BUDGET } from '#shared/workbench/library.ts'
import { asPlanMember } from '#shared/workbench/teams.ts'
import type { Engine } from '../../engine/engine.ts'
import { openWorkspace, startingPoint } from '../../git/repository.ts'
import { equipment, READING_TOOLS } from '../../runs/members/spec.ts'
import { briefing } from '../../runs/rules/briefing.ts'
import { newRun } from '../../runs/rules/staging.ts'
import { type Reading, readingFor } from './adviser.ts'
import type { Entry } from './shelf.ts'

type Request = z.output<typeof libraryInputs.previewBriefing>

const TASK = 'task'
const MOST_LISTED = 100

export async function previewBriefing(engine: Engine, request: Request): Promise<BriefingPreview> {
  const { shop, records } = engine
  const run = await imaginedRun(engine, request)
  const task = { ...taskById(run, TASK), attempt: attemptOf(taskById(run, TASK)) }
  const { instructions, introduction, hostTools, ownTools } = equipment({ run, task, shop })
  const advice = shop.advisers.flatMap((adviser) => adviser.sections?.(run, task) ?? [])
  const assignment = briefing(run, task, { patch: '', mailRead: [], advice, outputOf: () => '' })
  return {
    instructions,
    introduction,
    briefing: assignment,
    tools: [...hostTools, ...ownTools.map(({ name }) => name)],
    bytes: Buffer.byteLength(instructions + introduction + assignment),
    ...account(readingFor(records, run, task)),
  }
}

async function imaginedRun(
  { records }: Engine,
  { workspace, member: id, room, title, description }: Request,
): Promise<Run> {
  const repository = await openWorkspace(workspace)
  const lasting = id === undefined ? undefined : records.get('member', id)
  const own = lasting ? asPlanMember(lasting) : { name: 'member', role: 'engineer', keepContext: false }
  const member = room === undefined ? own : { ...own, tools: READING_TOOLS }
  const plan = { ...completePlan({ goal: title, tasks: [{ id: TASK, title, description }] }), members: [member] }
  const place = { workspace: repository.root, repository: repository.commonDir, base: await startingPoint(repository) }
  const run: Run = {
    ...newRun(plan, { id: 'preview', dsh: 'user', ...place, now: 0 }),
    origin: room === undefined ? undefined : { kind: 'room', id: room },
    identities: lasting && { [lasting.name]: lasting.id },
  }
  return fold(run, [{ type: 'attempt.started', task: TASK, attempt: 'preview-a1', member: member.name, at: 0 }])
}

function account(reading: Reading): Pick<BriefingPreview, 'parts' | 'leftOut' | 'leftOutInAll'> {
  const parts = [...reading.standing, reading.quoted]
  const told = new Set(parts.flatMap((part) => part.told))
  const unfit = new Set(parts.flatMap((part) => part.leftOut).filter((entry) => !told.has(entry)))
  const onDemand = reading.untold.filter((entry) => !told.has(entry) && !unfit.has(entry))
  const because = (why: BriefingPreview['leftOut'][number]['why'], entries: Entry[]): BriefingPreview['leftOut'] =>
    entries.map(({ id, type, title }) => ({ id, type, title, why }))
  const leftOut = [
    ...because('overridden', reading.overridden),
    ...because('budget', [...unfit]),
    ...because('off', reading.off),
    ...because('onDemand', onDemand),
  ]
  return {
    parts: parts.map(({ part, used, ...own }) => ({
      part,
      used,
      budget: LIBRARY_BUDGET[part],
      told: own.told.length,
      leftOut: own.leftOut.length,
    })),
    leftOut: leftOut.slice(0, MOST_LISTED),
    leftOutInAll: leftOut.length,
  }
}
