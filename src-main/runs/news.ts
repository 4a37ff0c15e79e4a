// What happened while the person was away.
import type { News } from '#shared/api/api.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { isErrand } from '#shared/run/progress.ts'
import type { RunBook } from './run-book.ts'

export function newsSince(book: RunBook, since: number): News {
  const runs = [...book.store.eventsSince(since)].toReversed().map(([id, events]) => {
    const titles = new Map(book.get(id).tasks.map((task) => [task.id, task.title]))
    const count = (matches: (event: RunEvent) => boolean): number => events.filter(matches).length
    const movedTo = (state: string): string[] =>
      events.flatMap((event) =>
        event.type === 'task.moved' && event.state === state ? (titles.get(event.task) ?? []) : [],
      )
    return {
      run: id,
      landed: movedTo('completed'),
      failed: movedTo('failed'),
      refusals: count((event) => event.type === 'hand-in.settled' && event.result === 'refused'),
      gates: count(
        (event) => event.type === 'gate.opened' && event.subject.kind !== 'plan' && event.subject.kind !== 'delivery',
      ),
      becameReady: count((event) => event.type === 'run.ready') > 0,
    }
  })
  const isNews = (run: News['runs'][number]): boolean =>
    run.becameReady || run.landed.length + run.failed.length + run.refusals + run.gates > 0
  return { since, until: book.moment().now, runs: runs.filter((run) => isNews(run) && !isErrand(book.get(run.run))) }
}
