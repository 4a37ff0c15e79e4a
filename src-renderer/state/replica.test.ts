import { describe, expect, it } from 'vitest'
import type { Change, LiveRun } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { applyToRun } from './apply-change.ts'
import { type Copy, createReplica } from './replica.ts'

function runAt(revision: number): Run {
  return {
    id: 'one',
    revision,
    dsh: 'user',
    workspace: '/project',
    goal: 'Goal',
    prepare: [],
    members: [],
    tasks: [],
    gates: [],
    phase: 'active',
    paused: false,
    delivering: false,
    base: { branch: 'main', commit: 'base' },
    branch: 'run',
    head: `commit ${revision}`,
    finalChecks: [],
    waivedCommits: [],
    createdAt: 0,
  }
}

function stepFrom(from: number): Change {
  const events = [{ type: 'run.head-moved', commit: `commit ${from + 1}`, at: 0 } as const]
  return { type: 'run', summary: summarize(runAt(from + 1)), from, events }
}

/** A replica of a run whose reads are answered by hand. */
function start() {
  const reads: PromiseWithResolvers<LiveRun>[] = []
  const copies: Copy<LiveRun>[] = []
  const replica = createReplica<LiveRun>({
    read() {
      const read = Promise.withResolvers<LiveRun>()
      reads.push(read)
      return read.promise
    },
    apply: applyToRun,
    publish: (copy) => copies.push(copy),
  })
  replica.hear({ type: 'reset' })
  const answer = async (read: number, outcome: number | Refusal): Promise<void> => {
    if (outcome instanceof Refusal) reads[read]?.reject(outcome)
    else reads[read]?.resolve({ run: runAt(outcome), activities: {} })
    await new Promise((resolve) => setTimeout(resolve))
  }
  return { ...replica, reads, copies, answer, shown: () => copies.at(-1)?.value }
}

describe('a replica of a run', () => {
  it('applies the changes that overtook its read, and passes over those that the answer held', async () => {
    const replica = start()
    for (const from of [3, 4, 5]) replica.hear(stepFrom(from))
    await replica.answer(0, 4)
    expect(replica.shown()?.run).toEqual(runAt(6))
    expect(replica.reads).toHaveLength(1)
  })

  it('reads again when it has missed a change', async () => {
    const replica = start()
    await replica.answer(0, 1)
    replica.hear(stepFrom(5))
    replica.hear(stepFrom(6))
    await replica.answer(1, 6)
    expect(replica.shown()?.run).toEqual(runAt(7))
    expect(replica.reads).toHaveLength(2)
  })

  it('drops a late answer from before a reset', async () => {
    const replica = start()
    replica.hear({ type: 'reset' })
    await replica.answer(1, 9)
    await replica.answer(0, 2)
    expect(replica.shown()?.run).toEqual(runAt(9))
  })

  it('keeps what it had when a read fails, and recovers at the next reset', async () => {
    const replica = start()
    const refusal = new Refusal('failure', message('problem.engineGone'))
    await replica.answer(0, 1)
    replica.hear({ type: 'reset' })
    await replica.answer(1, refusal)
    expect(replica.copies.at(-1)).toMatchObject({ value: { run: runAt(1) }, refusal })
    replica.hear({ type: 'reset' })
    await replica.answer(2, 3)
    expect(replica.copies.at(-1)).toEqual({ value: { run: runAt(3), activities: {} } })
  })

  it('starts and ends activities, and publishes nothing for another run', async () => {
    const replica = start()
    await replica.answer(0, 1)
    replica.hear({ type: 'activity', run: 'other', task: 'a', activity: { kind: 'thinking' } })
    replica.hear({ type: 'activity', run: 'one', task: 'a', activity: { kind: 'merging' } })
    replica.hear({ type: 'activity', run: 'one', task: 'a' })
    expect(replica.copies.map(({ value }) => value?.activities)).toEqual([{}, { a: { kind: 'merging' } }, {}])
  })

  it('publishes nothing once it is stopped', async () => {
    const replica = start()
    replica.stop()
    await replica.answer(0, 1)
    expect(replica.copies).toEqual([])
  })
})
