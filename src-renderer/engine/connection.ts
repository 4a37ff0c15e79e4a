// The page's one line to the engine, which mends itself. Each new line is announced as a `reset` change.
import { create } from 'zustand'
import type { ApiInput, ApiMethod, ApiOutput, Change, EngineClient } from '#shared/api/api.ts'
import { type Channel, connectApi } from '#shared/api/wire.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type ChannelFault, openChannel } from './channel.ts'

const FIRST_RETRY_MS = 250
const SLOWEST_RETRY_MS = 4000

export const useConnection = create<{ fault?: ChannelFault }>(() => ({}))

const listeners = new Set<(change: Change) => void>()
let client: EngineClient | undefined

export function call<Method extends ApiMethod>(method: Method, input: ApiInput<Method>): Promise<ApiOutput<Method>> {
  return client?.call(method, input) ?? Promise.reject(new Refusal('failure', message('problem.engineGone')))
}

/** Returns a function that stops listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export async function stayConnected(): Promise<void> {
  let delay = FIRST_RETRY_MS
  for (;;) {
    const channel = await openChannel()
    if (typeof channel !== 'string' && (await converse(channel))) delay = FIRST_RETRY_MS
    useConnection.setState({ fault: typeof channel === 'string' ? channel : 'unreachable' })
    if (channel === 'no-token') return
    await new Promise((resolve) => setTimeout(resolve, delay))
    delay = Math.min(delay * 2, SLOWEST_RETRY_MS)
  }
}

/** Lasts until the channel closes, and says whether the engine ever spoke on it. */
async function converse(channel: Channel): Promise<boolean> {
  let heard = false
  channel.onMessage(() => {
    if (!heard) useConnection.setState({ fault: undefined })
    heard = true
  })
  const closed = new Promise<void>((resolve) => channel.onClose(resolve))
  client = connectApi(channel)
  client.onChange(announce)
  announce({ type: 'reset' })
  await closed
  client = undefined
  return heard
}

function announce(change: Change): void {
  for (const listener of listeners) listener(change)
}
