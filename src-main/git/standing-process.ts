// Talking to a process that stays to answer one request after another.
import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { on } from 'node:events'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'

/** Only a process that is being asked may keep ours alive. */
export function holdOpen(child: ChildProcessWithoutNullStreams, isAsked: boolean): void {
  for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle[isAsked ? 'ref' : 'unref']()
}

/** What a stream of text says before `ending`. Undefined if it closes first. */
export async function readUntil(stream: Readable, ending: string): Promise<string | undefined> {
  let [said, tail] = ['', '']
  for await (const [piece] of on(stream, 'data', { close: ['close'] }) as AsyncIterable<[string]>) {
    said += piece
    // Looking at the end of all that was said would copy it each time.
    tail = (tail + piece).slice(-ending.length)
    if (tail === ending) return said.slice(0, -ending.length)
  }
  return undefined
}
