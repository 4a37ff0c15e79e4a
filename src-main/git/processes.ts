// Starting a process, and talking to one that stays to answer one request after another.
import { type ChildProcessWithoutNullStreams, spawn, type SpawnOptionsWithoutStdio } from 'node:child_process'
import { on } from 'node:events'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'

export function startProcess(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams {
  const child = spawn(program, args, options)
  if (child.stdin as unknown) return child
  // Node gives it no streams then, and an error that nobody hears would end the engine.
  child.on('error', () => {})
  throw new Error(`Too many files are open to start ${program}`)
}

/** Only a process that is being asked may keep ours alive. */
export function holdOpen(child: ChildProcessWithoutNullStreams, isAsked: boolean): void {
  for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle[isAsked ? 'ref' : 'unref']()
}

/** What a stream of text says before `ending`. Undefined if it closes first. */
export async function readUntil(stream: Readable, ending: string): Promise<string | undefined> {
  let [said, tail] = ['', '']
  for await (const [piece] of on(stream, 'data', { close: ['close'] }) as AsyncIterable<[string]>) {
    said += piece
    // Searching all that was said would copy it each time.
    tail = tail.slice(-ending.length) + piece
    const at = tail.indexOf(ending)
    if (at >= 0) return said.slice(0, said.length - tail.length + at)
  }
  return undefined
}
