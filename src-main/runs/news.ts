// What happened while the person was away. A run's part in it is read once, and again after that run changes.
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { News } from '#shared/api/api.ts'
import type { RunEvent } from '#shared/run/events.ts'
import type { RunBook } from './run-book.ts'

type Story = News['runs'][number]

const SLICE_MS = 4

export class Newsroom {
  readonly #book: RunBook
  readonly #known = new Map<string, { since: number; revision: number; story?: Story }>()

  constructor(book: RunBook) {
    this.#book = book
  }

  async newsSince(since: number): Promise<News> {
    const until = this.#book.moment().now
    const runs: Story[] = []
    let sliceEnd = performance.now() + SLICE_MS
    for (const { id, revision } of this.#book.store.changedSince(since)) {
      let known = this.#known.get(id)
      if (known?.since !== since || known.revision !== revision) {
        known = { since, revision, story: storyOf(this.#book, id, since) }
        this.#known.set(id, known)
      }
      if (known.story) runs.push(known.story)
      if (performance.now() < sliceEnd) continue
      await nextTurn()
      sliceEnd = performance.now() + SLICE_MS
    }
    return { since, until, runs }
  }
}

function storyOf(book: RunBook, id: string, since: number): Story | undefined {
  const events = book.store.eventsSince(id, since, ['task.moved', 'hand-in.settled', 'gate.opened', 'run.ready'])
  const titles = new Map(book.get(id).tasks.map((task) => [task.id, task.title]))
  const count = (matches: (event: RunEvent) => boolean): number => events.filter(matches).length
  const movedTo = (state: string): string[] =>
    events.flatMap((event) =>
      event.type === 'task.moved' && event.state === state ? (titles.get(event.task) ?? []) : [],
    )
  const [landed, failed] = [movedTo('completed'), movedTo('failed')]
  const refusals = count((event) => event.type === 'hand-in.settled' && event.result === 'refused')
  const gates = count(
    (event) => event.type === 'gate.opened' && event.subject.kind !== 'plan' && event.subject.kind !== 'delivery',
  )
  const becameReady = count((event) => event.type === 'run.ready') > 0
  const isNews = becameReady || landed.length + failed.length + refusals + gates > 0
  return isNews ? { run: id, landed, failed, refusals, gates, becameReady } : undefined
}
