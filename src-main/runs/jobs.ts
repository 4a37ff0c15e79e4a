// Keeps the jobs that are running equal to the jobs that are wanted.

export interface Job {
  key: string
  /** Jobs that share a resource run one after another. */
  resource?: string
  /** Never rejects. */
  run: (signal: AbortSignal) => Promise<void>
}

export class Jobs {
  readonly #running = new Map<string, { job: Job; stop: AbortController; done: Promise<void> }>()
  readonly #onEnd: () => void

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd
  }

  /** Starts what is missing and aborts the rest. A job that ends while it is still wanted is started again. */
  want(jobs: readonly Job[]): void {
    const keys = new Set(jobs.map((job) => job.key))
    for (const [key, { stop }] of this.#running) if (!keys.has(key) && !stop.signal.aborted) stop.abort()
    const inUse = new Set(this.#running.values().map(({ job }) => job.resource ?? job.key))
    for (const job of jobs) {
      if (this.#running.has(job.key) || inUse.has(job.resource ?? job.key)) continue
      inUse.add(job.resource ?? job.key)
      const stop = new AbortController()
      const done = job.run(stop.signal).finally(() => {
        this.#running.delete(job.key)
        this.#onEnd()
      })
      this.#running.set(job.key, { job, stop, done })
    }
  }

  /** Waits for the running jobs that match. */
  async drain(matches: (job: Job) => boolean): Promise<void> {
    await Promise.all(this.#running.values().flatMap(({ job, done }) => (matches(job) ? [done] : [])))
  }
}
