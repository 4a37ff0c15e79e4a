// `code_search`: who is given it, and what it answers.
import * as z from 'zod'
import type { ToolReply } from '#shared/bridge-protocol.ts'
import { asOneLine, codeQuery } from '#shared/code.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import { memberByName } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { countTracked } from '../../git/blobs.ts'
import { headCommit } from '../../git/repository.ts'
import { Lane } from '../../lanes/lane.ts'
import type { TaskAtWork } from '../rules/decision.ts'
import type { AttemptStep } from '../step.ts'

/** In files. Below this, what `grep` finds is short enough to read unranked. */
const LARGE_REPOSITORY = 1000

export const codeSearchSchema = z.object({ query: codeQuery })

export function searchesCode(run: Run, task: TaskAtWork): boolean {
  if (isCaptains(task)) return true
  const { role, tools } = memberByName(run, task.attempt.member)
  // It quotes files, so it must not be a way round a member's tool limits.
  if (tools && !tools.some((tool) => ['read', 'grep', 'bash'].includes(tool))) return false
  if (plannerOf(run, task) || task.kind === 'requirements' || role === 'researcher') return true
  const lane = task.attempt.seat && Lane.at(task.attempt.seat.lane)
  return lane !== undefined && countTracked(lane) >= LARGE_REPOSITORY
}

export async function answerSearch(
  step: AttemptStep,
  { query }: z.output<typeof codeSearchSchema>,
): Promise<ToolReply> {
  const { searchCode } = await import('../../code/code-thread.ts')
  step.show({ kind: 'tool', tool: 'code_search', detail: query })
  const repository = await step.repository()
  const commit = (await headCommit(await step.lane())) ?? step.run.head
  const { hits, total } = await searchCode({ dataFolder: step.shop.dataFolder, repository, commit, query }, step.signal)
  const lines = hits.map(({ path, line, snippet }) => `${asOneLine(path)}:${line}: ${snippet}`)
  if (total > hits.length) lines.push(`${total - hits.length} more files match. Add a word to narrow them.`)
  return { text: lines.join('\n') || 'No committed file holds all of these words. Try fewer.', endsTurn: false }
}
