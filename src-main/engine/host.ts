// Runs the engine of a data folder in this process, and lets other processes call it.
import { setTimeout as sleep } from 'node:timers/promises'
import type { EngineClient } from '#shared/api/api.ts'
import { type Caller, serveApi } from '#shared/api/wire.ts'
import { message } from '#shared/i18n/message.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { Refusal } from '#shared/problem.ts'
import { storageRefusal } from '../store/backup.ts'
import { lockDataFolder } from '../store/database.ts'

export interface Service {
  newClient: () => EngineClient
  stop: () => Promise<void>
}

interface HostedEngine {
  client: EngineClient
  stop: () => Promise<void>
}

// Long enough for any call but an install, which the next engine can pick up.
const DRAIN_LIMIT_MS = 3000

/** Undefined if another process got there first. */
export async function hostEngine(
  dataFolder: string,
  addressFile: string,
  onlyReports: boolean,
): Promise<HostedEngine | undefined> {
  const lock = lockDataFolder(dataFolder)
  if (!lock) return undefined
  const service = await open(dataFolder, onlyReports).catch((error: unknown) => {
    lock.release()
    throw storageRefusal(error, dataFolder) ?? error
  })
  const unanswered = new Set<Promise<unknown>>()
  let isStopping = false

  function newClient(): EngineClient {
    const client = service.newClient()
    return {
      ...client,
      call(method, input) {
        if (isStopping) return Promise.reject(new Refusal('failure', message('problem.engineStopping')))
        const answer = client.call(method, input).catch((error: unknown) => {
          throw storageRefusal(error, dataFolder) ?? Refusal.from(error)
        })
        unanswered.add(answer)
        return answer.finally(() => unanswered.delete(answer))
      },
    }
  }

  const callers = new Set<Caller>()
  const listener = await listenLocally(addressFile, (channel) => {
    const caller = serveApi(channel, newClient())
    callers.add(caller)
    channel.onClose(() => callers.delete(caller))
  })
  return {
    client: newClient(),
    async stop() {
      isStopping = true
      await withinLimit(unanswered)
      const hasAnsweredAll = unanswered.size === 0
      await service.stop()
      // A call may be on its way. Cut off, its caller could not tell whether to repeat it.
      const farewells = hasAnsweredAll ? [...callers].map((caller) => caller.takeLeave()) : []
      const closing = listener.close(withinLimit(farewells))
      lock.release()
      await closing
    },
  }
}

function withinLimit(pending: Iterable<Promise<unknown>>): Promise<unknown> {
  return Promise.race([Promise.allSettled(pending), sleep(DRAIN_LIMIT_MS, undefined, { ref: false })])
}

async function open(dataFolder: string, onlyReports: boolean): Promise<Service> {
  const reporter = onlyReports ? (await import('./reporter.ts')).openReporter(dataFolder) : undefined
  return reporter ?? (await import('./service.ts')).openService(dataFolder)
}
