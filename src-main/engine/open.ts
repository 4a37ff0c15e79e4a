// A line to the data folder's engine: the one that is running, or else our own. It takes over when that one ends.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ApiInput, ApiMethod, ApiOutput, Change, EngineClient } from '#shared/api/api.ts'
import { connectApi } from '#shared/api/wire.ts'
import { message, type MessageKey } from '#shared/i18n/message.ts'
import { connectLocally } from '#shared/local-socket.ts'
import { errorText, Refusal } from '#shared/problem.ts'

export interface EngineHandle extends EngineClient {
  shutDown: () => Promise<void>
}

interface Purpose {
  dataFolder: string
  driveAll?: boolean
  /** It will call only the methods of `reportInputs`, and soon shut down. */
  onlyReports?: boolean
}

interface Line {
  client: EngineClient
  stop: () => Promise<void>
  /** Resolves when another process's engine has gone. */
  ended?: Promise<void>
}

/** Calls that would do something a second time if they were repeated. */
const ADDING = new Set<ApiMethod>([
  'stageRun',
  'stageGoal',
  'askCaptain',
  'startDemo',
  'sendMessage',
  'requestChanges',
  'controlTask',
  'createRecord',
  'giveGuidance',
  'reopenCard',
  // A live one costs a model call.
  'doctor',
])
const TAKEOVER_LIMIT_MS = 15_000
const TAKEOVER_PAUSE_MS = 20

/** Its `close` does nothing, so that many windows can share it. `shutDown` ends it. */
export async function openEngine({ dataFolder, driveAll, onlyReports = false }: Purpose): Promise<EngineHandle> {
  const listeners = new Set<(change: Change) => void>()
  const announce = (change: Change): void => listeners.forEach((listener) => listener(change))
  const driven: ApiInput<'drive'>[] = driveAll ? [{}] : []
  let isShutDown = false

  async function open(): Promise<Line> {
    const opened = await reachEngine(dataFolder, onlyReports)
    opened.client.onChange(announce)
    void opened.ended?.then(() => {
      if (isShutDown) return
      line = open()
      // If no engine can be had, the calls that follow the reset say why.
      void line.catch(() => {}).then(() => announce({ type: 'reset' }))
    })
    // An engine that is ending refuses these, and the next one is asked.
    await Promise.allSettled(driven.map((request) => opened.client.call('drive', request)))
    return opened
  }

  async function call<Method extends ApiMethod>(method: Method, input: ApiInput<Method>): Promise<ApiOutput<Method>> {
    // Whatever kept an engine from opening may have been mended since.
    line = line.catch(open)
    const { client, ended } = await line
    try {
      return await client.call(method, input)
    } catch (error) {
      const isRepeatable = !ADDING.has(method)
      const mayRetry = says(error, 'problem.engineStopping') || (says(error, 'problem.engineGone') && isRepeatable)
      if (!mayRetry || !ended || isShutDown) throw error
      await ended
      return call(method, input)
    }
  }

  let line = open()
  await line
  return {
    call(method, input) {
      if (method === 'drive') driven.push(input as ApiInput<'drive'>)
      return call(method, input)
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close() {},
    async shutDown() {
      isShutDown = true
      await (await line.catch(() => undefined))?.stop()
    },
  }
}

function says(error: unknown, key: MessageKey): boolean {
  return error instanceof Refusal && error.problems[0]?.message.key === key
}

async function reachEngine(dataFolder: string, onlyReports: boolean): Promise<Line> {
  const addressFile = path.join(dataFolder, 'engine.json')
  // Between taking the lock and listening, an engine can be neither reached nor replaced.
  for (const end = Date.now() + TAKEOVER_LIMIT_MS; Date.now() < end; await sleep(TAKEOVER_PAUSE_MS)) {
    const channel = await connectLocally(addressFile)
    if (channel)
      return {
        client: connectApi(channel),
        stop: async () => channel.close(),
        ended: new Promise((resolve) => channel.onClose(resolve)),
      }
    const hosted = await hostHere(dataFolder, addressFile, onlyReports)
    if (hosted) return hosted
  }
  throw new Refusal('failure', message('problem.engineSilent', { path: dataFolder }))
}

async function hostHere(dataFolder: string, addressFile: string, onlyReports: boolean): Promise<Line | undefined> {
  const { hostEngine } = await import('./host.ts')
  try {
    fs.mkdirSync(dataFolder, { recursive: true, mode: 0o700 })
    return await hostEngine(fs.realpathSync.native(dataFolder), addressFile, onlyReports)
  } catch (error) {
    if (error instanceof Refusal) throw error
    throw new Refusal('failure', message('problem.dataUnusable', { path: dataFolder, detail: errorText(error) }))
  }
}
