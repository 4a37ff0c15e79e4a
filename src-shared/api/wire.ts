// Carries the API over any channel of messages: a message port, a WebSocket or a local socket.
import { createBirpc } from 'birpc'
import { message } from '../i18n/message.ts'
import { type Problem, Refusal, type RefusalKind } from '../problem.ts'
import type { ApiInput, ApiMethod, ApiOutput, Change, EngineClient } from './api.ts'

/** Messages are plain data that survives JSON. */
export interface Channel {
  send: (data: unknown) => void
  onMessage: (listener: (data: unknown) => void) => void
  onClose: (listener: () => void) => void
  close: () => void
}

// Failures cross as data, since neither JSON nor Electron's context bridge keeps an error's fields.
type Reply = { value: unknown } | { refusal: RefusalKind; problems: Problem[] }

interface EngineSide {
  call: (method: ApiMethod, input: ApiInput<ApiMethod>) => Promise<Reply>
}

interface CallerSide {
  changed: (change: Change) => void
  /** The engine has answered every call that it took, and takes no more. */
  leaving: () => void
}

export interface Caller {
  /** Tells it that a call with no answer was never carried out. Resolves when it has hung up. */
  takeLeave: () => Promise<void>
}

/** Answers calls from the channel with `engine`, which is closed when the channel is. */
export function serveApi(channel: Channel, engine: EngineClient): Caller {
  const call: EngineSide['call'] = (method, input) =>
    engine.call(method, input).then(
      (value) => ({ value }),
      (error: unknown) => {
        const { kind, problems } = Refusal.from(error)
        return { refusal: kind, problems }
      },
    )
  const rpc = createBirpc<CallerSide, EngineSide>(
    { call },
    { post: channel.send, on: channel.onMessage, eventNames: ['changed', 'leaving'], onGeneralError: () => true },
  )
  const stopListening = engine.onChange((change) => void rpc.changed(change))
  channel.onClose(() => {
    stopListening()
    rpc.$close()
    engine.close()
  })
  return {
    takeLeave() {
      void rpc.leaving()
      return new Promise((resolve) => channel.onClose(resolve))
    },
  }
}

export function connectApi(channel: Channel): EngineClient {
  const listeners = new Set<(change: Change) => void>()
  let hasLeft = false
  const rpc = createBirpc<EngineSide, CallerSide>(
    {
      changed: (change) => listeners.forEach((listener) => listener(change)),
      leaving() {
        hasLeft = true
        channel.close()
      },
    },
    { post: channel.send, on: channel.onMessage, timeout: -1 },
  )
  channel.onClose(() => rpc.$close())
  return {
    async call<Method extends ApiMethod>(method: Method, input: ApiInput<Method>): Promise<ApiOutput<Method>> {
      const reply = await rpc.call(method, input).catch(() => {
        throw new Refusal('failure', message(hasLeft ? 'problem.engineStopping' : 'problem.engineGone'))
      })
      if ('refusal' in reply) throw new Refusal(reply.refusal, reply.problems)
      return reply.value as ApiOutput<Method>
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close: channel.close,
  }
}
