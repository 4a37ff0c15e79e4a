import { type BirpcReturn, createBirpc } from 'birpc'
import type { Channel } from './api/wire.ts'
import { errorText } from './problem.ts'

export type Rpc<Remote extends object, Local extends object> = BirpcReturn<Remote, Local>

/** Calls in both directions between the engine and the bridge. Pending calls fail when the channel closes. */
export function bridgeRpc<Remote extends object, Local extends object>(
  channel: Channel,
  local: Local,
): Rpc<Remote, Local> {
  const rpc = createBirpc<Remote, Local>(local, {
    // birpc sends what was thrown under `e`, and JSON would empty an Error.
    post: (data: { e?: unknown }) => channel.send(data.e ? { ...data, e: errorText(data.e) } : data),
    on: channel.onMessage,
    timeout: -1,
    // A reply that cannot be sent would be an unhandled rejection, which ends DSH. birpc names no method when a call
    // of our own fails, and swallowing that would make the call resolve with nothing.
    onGeneralError: (_error, method) => method !== undefined,
  })
  channel.onClose(() => rpc.$close())
  return rpc
}
