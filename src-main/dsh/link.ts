// Keeps a connection to the bridge of one DSH home, across restarts of DSH.
import { EventEmitter, once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import {
  BRIDGE_FOLDER,
  BRIDGE_PROTOCOL,
  type BridgeCalls,
  type EngineCalls,
  type EngineSide,
  type HostInfo,
  HOSTS_FOLDER,
  type TeamCalls,
} from '#shared/bridge-protocol.ts'
import { bridgeRpc, type Rpc } from '#shared/bridge-wire.ts'
import type { Catalogue } from '#shared/dsh.ts'
import { connectLocally } from '#shared/local-socket.ts'
import { LiveReplies } from './live-replies.ts'

/** A DSH that is connected now. */
export interface DshHost {
  info: HostInfo
  catalogue: Catalogue
  bridge: Rpc<BridgeCalls, EngineSide>
  /** Attempts whose sessions the bridge held for this engine when it connected. */
  heldAttempts: string[]
  /** Aborts when the connection ends. */
  gone: AbortSignal
}

export interface LinkOptions {
  engineId: string
  calls: EngineCalls & TeamCalls
}

// A DSH that is frozen or suspended accepts a connection and never answers.
const GREETING_LIMIT_MS = 10_000

export class DshLink extends EventEmitter<{ change: []; running: [] }> {
  readonly home: string
  readonly engineId: string
  readonly replies = new LiveReplies()
  host?: DshHost
  /** Set while the only bridge that answers is of another version of the app. */
  stranger?: 'older' | 'newer'
  readonly #options: LinkOptions
  readonly #hostsFolder: string
  #running?: ReadonlySet<string>
  #watcher?: fs.FSWatcher
  #search = Promise.resolve()
  #hangUp?: () => void
  #closed = false

  constructor(home: string, options: LinkOptions) {
    super()
    this.home = home
    this.engineId = options.engineId
    this.#options = options
    this.#hostsFolder = path.join(home, BRIDGE_FOLDER, HOSTS_FOLDER)
  }

  /** The sessions, subagents included, whose agent is in a turn now. Undefined while that is not known. */
  get running(): ReadonlySet<string> | undefined {
    return this.host && this.#running
  }

  /** Looks for a bridge now, and from then on whenever one appears. Call it again after installing the bridge. */
  search(): Promise<void> {
    this.#search = this.#search.then(() => this.#tryEachHost())
    return this.#search
  }

  async whenConnected(signal: AbortSignal): Promise<DshHost> {
    await this.search()
    while (!this.host) await once(this, 'change', { signal })
    return this.host
  }

  close(): void {
    this.#closed = true
    this.#watcher?.close()
    this.#hangUp?.()
  }

  async #tryEachHost(): Promise<void> {
    if (this.host || this.#closed) return
    let stranger: DshLink['stranger']
    for (const file of this.#watchAndList()) {
      const met = await this.#connect(file)
      if (met === 'ours') return
      stranger ??= met
    }
    if (stranger === this.stranger) return
    this.stranger = stranger
    this.emit('change')
  }

  /** Newest first. */
  #watchAndList(): string[] {
    this.#watcher?.close()
    try {
      this.#watcher = fs.watch(this.#hostsFolder, () => void this.search()).on('error', () => {})
      const age = (file: string): number => -(fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)
      const names = fs.readdirSync(this.#hostsFolder).filter((name) => name.endsWith('.json'))
      return names.map((name) => path.join(this.#hostsFolder, name)).toSorted((a, b) => age(a) - age(b))
    } catch {
      // The folder comes with the bridge, which is not installed.
      return []
    }
  }

  async #connect(addressFile: string): Promise<'ours' | DshLink['stranger']> {
    const channel = await connectLocally(addressFile)
    if (!channel) return undefined
    this.#running = undefined
    const bridge = bridgeRpc<BridgeCalls, EngineSide>(channel, {
      ...this.#options.calls,
      replying: this.replies.hear,
      running: (sessions) => {
        this.#running = new Set(sessions)
        if (this.host) this.emit('running')
      },
    })
    const gone = new AbortController()
    const limit = setTimeout(channel.close, GREETING_LIMIT_MS)
    this.#hangUp = channel.close
    channel.onClose(() => {
      gone.abort()
      if (this.host?.bridge !== bridge) return
      this.host = undefined
      this.replies.clear()
      this.emit('change')
      this.emit('running')
      void this.search()
    })
    try {
      const info = await bridge.describe()
      if (info.protocol !== BRIDGE_PROTOCOL) {
        channel.close()
        return info.protocol < BRIDGE_PROTOCOL ? 'older' : 'newer'
      }
      if (this.#closed) throw new Error('The link has closed')
      const catalogue = await bridge.catalogue()
      this.host = {
        info,
        catalogue,
        bridge,
        heldAttempts: await bridge.claim(this.engineId),
        gone: gone.signal,
      }
    } catch {
      channel.close()
      return undefined
    } finally {
      clearTimeout(limit)
    }
    this.stranger = undefined
    this.emit('change')
    this.emit('running')
    return 'ours'
  }
}
