import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { Run } from '#shared/run/run.ts'
import type { Connection } from './session.ts'

const SHORTEST_START = 4

/** By its id or the start of it, as git names a commit, or by its branch. With nothing typed, the newest. */
export async function findRun({ engine, snapshot }: Connection, typed?: string): Promise<Run> {
  const name = typed?.trim().toLowerCase() ?? ''
  const fitting = snapshot.runs
    .filter(({ id, branch }) => branch === name || (name.length >= SHORTEST_START && id.startsWith(name)))
    .map(({ id }) => id)
  if (fitting.length > 1) throw new Refusal('input', message('cli.manyRuns', { name, runs: fitting }))
  return (await engine.call('getRun', { run: fitting[0] ?? typed })).run
}
