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
    // Left alone these would be unhandled rejections, which end DSH.
    onGeneralError: () => true,
  })
  channel.onClose(() => rpc.$close())
  return rpc
}
