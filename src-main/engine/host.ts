// Runs the engine of a data folder in this process, and lets other processes call it.
import { setTimeout as sleep } from 'node:timers/promises'
import { type ApiInput, apiInputs, type ApiMethod, type EngineClient, type Handlers } from '#shared/api/api.ts'
import { parseOrRefuse } from '#shared/api/issues.ts'
import { serveApi } from '#shared/api/wire.ts'
import { message } from '#shared/i18n/message.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { Refusal } from '#shared/problem.ts'
import { storageRefusal } from '../store/backup.ts'
import { lockDataFolder } from '../store/database.ts'
import { Engine } from './engine.ts'
import { handlersFor } from './handlers.ts'

interface HostedEngine {
  client: EngineClient
  stop: () => Promise<void>
}

// Long enough for any call but an install, which the next engine can pick up.
const DRAIN_LIMIT_MS = 3000

/** Undefined if another process got there first. */
export async function hostEngine(dataFolder: string, addressFile: string): Promise<HostedEngine | undefined> {
  const lock = lockDataFolder(dataFolder)
  if (!lock) return undefined
  let engine: Engine
  try {
    engine = new Engine(dataFolder)
  } catch (error) {
    lock.release()
    throw storageRefusal(error, dataFolder) ?? error
  }
  const shared = handlersFor(engine)
  const unanswered = new Set<Promise<unknown>>()
  let isStopping = false

  function newClient(): EngineClient {
    const undos: (() => void)[] = []
    const handlers: Handlers = { ...shared, drive: ({ run }) => void undos.push(engine.driver.drive(run)) }
    return {
      call(method, input) {
        if (isStopping) return Promise.reject(new Refusal('failure', message('problem.engineStopping')))
        const answer = Promise.try(() => handlers[method](checkedInput(method, input))).catch((error: unknown) => {
          throw storageRefusal(error, dataFolder) ?? Refusal.from(error)
        })
        unanswered.add(answer)
        return answer.finally(() => unanswered.delete(answer))
      },
      onChange(listener) {
        engine.on('change', listener)
        return () => engine.off('change', listener)
      },
      close: () => undos.splice(0).forEach((undo) => undo()),
    }
  }

  const listener = await listenLocally(addressFile, (channel) => serveApi(channel, newClient()))
  return {
    client: newClient(),
    async stop() {
      isStopping = true
      await Promise.race([Promise.allSettled(unanswered), sleep(DRAIN_LIMIT_MS, undefined, { ref: false })])
      await engine.stop()
      listener.close()
      lock.release()
    },
  }
}

function checkedInput<Method extends ApiMethod>(method: Method, input: unknown): ApiInput<Method> {
  if (!Object.hasOwn(apiInputs, method)) throw new Refusal('input', message('problem.badRequest', { detail: method }))
  return parseOrRefuse<unknown>(apiInputs[method], input) as ApiInput<Method>
}
