// Notices a member that keeps undoing and redoing the same edit.
import { hash } from 'node:crypto'
import type { ToolCall } from '#shared/bridge-protocol.ts'

const WATCHED_ATTEMPTS = 256

export class Swings {
  readonly #byAttempt = new Map<string, { edits: Map<string, string[]>; warned: Set<string> }>()

  /** Whether this edit would make the file's last four A, B, A, B, and if so whether the member was warned before. */
  note({ attempt, name, args }: ToolCall, file: string): 'steady' | 'first' | 'again' {
    const { edits, warned } = this.#of(attempt)
    const edit = hash('sha1', JSON.stringify([name, args]))
    const earlier = edits.get(file) ?? []
    const [a, b, c] = earlier
    edits.set(file, [...earlier, edit].slice(-3))
    // The same edit as a refused one is also a swing.
    if ((a !== c || b !== edit || a === b) && !(warned.has(file) && c === edit)) return 'steady'
    if (warned.delete(file)) return 'again'
    warned.add(file)
    return 'first'
  }

  #of(attempt: string): { edits: Map<string, string[]>; warned: Set<string> } {
    const known = this.#byAttempt.get(attempt) ?? { edits: new Map(), warned: new Set() }
    this.#byAttempt.delete(attempt)
    this.#byAttempt.set(attempt, known)
    for (const oldest of this.#byAttempt.keys().take(Math.max(0, this.#byAttempt.size - WATCHED_ATTEMPTS)))
      this.#byAttempt.delete(oldest)
    return known
  }
}
