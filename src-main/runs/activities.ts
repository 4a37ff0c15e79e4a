// What each task is doing this moment. It is shown, and never stored.
import type { Change } from '#shared/api/api.ts'
import type { Activity } from '#shared/run/run.ts'

export class Activities {
  readonly #byRun = new Map<string, Map<string, Activity>>()
  readonly #publish: (change: Change) => void

  constructor(publish: (change: Change) => void) {
    this.#publish = publish
  }

  of(run: string): Record<string, Activity> {
    return Object.fromEntries(this.#byRun.get(run) ?? [])
  }

  set(run: string, task: string, activity?: Activity): void {
    const tasks = this.#byRun.get(run) ?? new Map<string, Activity>()
    if (activity) tasks.set(task, activity)
    else if (!tasks.delete(task)) return
    if (tasks.size > 0) this.#byRun.set(run, tasks)
    else this.#byRun.delete(run)
    this.#publish({ type: 'activity', run, task, activity })
  }
}
