// Finds the user's DSH, connects to it, and starts it when asked.
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import pLimit from 'p-limit'
import type { DoctorFinding, DshStatus } from '#shared/dsh.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import type { Settings } from '#shared/settings.ts'
import { startDsh, whenBridged } from './dsh-process.ts'
import { bridgeFolderIn, hasRunWeb, patchFileIn } from './home.ts'
import type { DshLink } from './link.ts'
import { isDshWebRunning } from './processes.ts'
import { DSH_PACKAGE, type DshProgram, findProgram, rememberLaunch } from './program.ts'
import { leaveOrders } from './standing-orders.ts'

/** A running DSH takes well under a second to load or unload a plugin. This allows for one that is still booting. */
const RELOAD_LIMIT_MS = 10_000
const REMINDER_MS = 1000

// It brings a YAML parser, which an engine that is already connected never needs.
const installer = (): Promise<typeof import('./bridge-install.ts')> => import('./bridge-install.ts')

export class DshSetup {
  readonly #link: DshLink
  readonly #settings: () => Settings
  readonly #onChange: (status: DshStatus) => void
  readonly #inTurn = pLimit(1)
  /** Keeps a slow look from overwriting a later one. */
  readonly #looksInTurn = pLimit(1)
  /** What the last look at the disk and the process list found. */
  #found: DshStatus
  #connecting = false
  #upgrade?: Promise<void>
  #announced?: DshStatus

  constructor(link: DshLink, settings: () => Settings, onChange: (status: DshStatus) => void) {
    this.#link = link
    this.#settings = settings
    this.#onChange = onChange
    this.#found = { state: 'absent', home: link.home, bridgeInstalled: false, canStart: false }
    link.on('change', () => this.#followLink())
  }

  status(): DshStatus {
    const { host, home } = this.#link
    if (!host) return this.#connecting ? { ...this.#found, state: 'connecting' } : this.#found
    const { url, version, opensSessions } = host.info
    const { catalogue } = host
    return { state: 'connected', home, bridgeInstalled: true, canStart: true, url, version, catalogue, opensSessions }
  }

  async detect(): Promise<DshStatus> {
    await this.#link.search()
    this.#leaveOrders()
    if (this.#link.stranger === 'older') await (this.#upgrade ??= this.#replaceOlderBridge())
    if (!this.#link.host) this.#found = await this.#looksInTurn(() => this.#look())
    return this.#announce()
  }

  connect({ start = false }: { start?: boolean }): Promise<DshStatus> {
    return this.#inTurn(async () => {
      const { state } = await this.detect()
      if (state === 'absent') throw new Refusal('failure', this.#explain(state))
      this.#connecting = true
      this.#announce()
      try {
        await this.#installAndWait(start)
      } finally {
        this.#connecting = false
        await this.detect()
      }
      return this.status()
    })
  }

  disconnect(): Promise<DshStatus> {
    return this.#inTurn(async () => {
      const { home } = this.#link
      const { removeBridgeRow } = await installer()
      await this.#link.search()
      removeBridgeRow(home)
      if (!(await this.#dshReloads(() => !this.#link.host && !this.#link.stranger))) {
        throw new Refusal('failure', message('dsh.stillLoaded', { file: patchFileIn(home) }))
      }
      fs.rmSync(bridgeFolderIn(home), { recursive: true, force: true })
      return this.detect()
    })
  }

  async doctor(): Promise<DoctorFinding[]> {
    const { examine } = await import('./doctor.ts')
    const whyNotConnected = await this.whyNotConnected()
    return examine({ status: this.status(), host: this.#link.host, program: this.#program(), whyNotConnected })
  }

  async whyNotConnected(): Promise<Message> {
    return this.#explain((await this.detect()).state)
  }

  async #installAndWait(start: boolean): Promise<void> {
    const { home, host: previous, stranger } = this.#link
    const changed = (await installer()).installBridge(home)
    this.#leaveOrders()
    const outdated = changed ? previous : undefined
    const answers = (): boolean => this.#link.host !== undefined && this.#link.host !== outdated
    await this.#link.search()
    if (answers()) return

    // A DSH on this home would already have loaded a bridge that was there before.
    const worthWaiting =
      previous || stranger || ((changed || !start) && hasRunWeb(home) && (await isDshWebRunning()) !== false)
    if (worthWaiting && (await this.#dshReloads(answers))) return
    if (this.#link.host || this.#link.stranger) throw new Refusal('failure', message('dsh.notReloaded'))
    if (start) return this.#start()
    throw new Refusal('failure', message(worthWaiting ? 'dsh.silent' : 'dsh.installedNotRunning', { home }))
  }

  /** After an update of the app. It is tried once, and if it fails, `whyNotConnected` says what to do. */
  async #replaceOlderBridge(): Promise<void> {
    if (await this.#isBridgeInstalled()) await this.#installAndWait(false).catch(() => {})
  }

  #leaveOrders(): void {
    try {
      leaveOrders(this.#link.home, this.#link.engineId, this.#settings())
    } catch (error) {
      // Runs do not need them.
      console.warn(errorText(error))
    }
  }

  async #start(): Promise<void> {
    const { home } = this.#link
    const program = this.#program()
    if (!program) throw new Refusal('failure', this.#explainNoProgram(message('dsh.start.noProgram')))
    const port = process.env.DSH_CONTROL_ROOM_DSH_PORT
    // It is the user's DSH from here on, and outlives us.
    const dsh = startDsh({ program, home, port, env: process.env, cwd: os.homedir(), detached: true })
    await whenBridged(dsh, this.#link).finally(() => dsh.child.unref())
  }

  /** Waits for DSH to act on a change to its patch file. False if it does not. */
  async #dshReloads(isDone: () => boolean): Promise<boolean> {
    const { touchPatchFile } = await installer()
    const reminder = setInterval(touchPatchFile, REMINDER_MS, this.#link.home)
    const signal = AbortSignal.timeout(RELOAD_LIMIT_MS)
    try {
      while (!isDone()) {
        await once(this.#link, 'change', { signal })
        await this.#link.search()
      }
      return true
    } catch {
      return false
    } finally {
      clearInterval(reminder)
    }
  }

  async #look(): Promise<DshStatus> {
    const { home } = this.#link
    const program = this.#program()
    const bridgeInstalled = await this.#isBridgeInstalled()
    const usedBefore = hasRunWeb(home)
    const running = this.#link.stranger ?? (usedBefore && !bridgeInstalled && (await isDshWebRunning()))
    const state = running ? 'running' : program || usedBefore ? 'stopped' : 'absent'
    return { state, home, bridgeInstalled, canStart: program !== undefined, version: program?.version }
  }

  async #isBridgeInstalled(): Promise<boolean> {
    const { home } = this.#link
    try {
      return fs.existsSync(patchFileIn(home)) && (await installer()).installationIn(home) !== 'none'
    } catch {
      // `connect` and `doctor` say what is wrong with the file.
      return false
    }
  }

  #program(): DshProgram | undefined {
    return findProgram(this.#link.home, this.#settings().dshProgram)
  }

  #explain(state: DshStatus['state']): Message {
    const { home, stranger } = this.#link
    if (stranger) return message(`dsh.stranger.${stranger}`)
    if (state === 'absent') return this.#explainNoProgram(message('dsh.absent', { home, package: DSH_PACKAGE }))
    if (state === 'running') return message('dsh.running')
    if (state === 'connecting') return message('dsh.connecting')
    return message(this.#found.bridgeInstalled ? 'dsh.stopped' : 'dsh.stoppedWithoutBridge', { home })
  }

  #explainNoProgram(otherwise: Message): Message {
    const { dshProgram } = this.#settings()
    return dshProgram ? message('dsh.programMissing', { program: dshProgram }) : otherwise
  }

  #followLink(): void {
    const { host, home } = this.#link
    if (host) {
      if (host.info.launch) rememberLaunch(home, host.info.launch)
      this.#leaveOrders()
      // The likeliest truth once this connection ends, until the next look.
      this.#found = { state: 'stopped', home, bridgeInstalled: true, canStart: true, version: host.info.version }
    } else {
      void this.detect()
    }
    this.#announce()
  }

  #announce(): DshStatus {
    const status = this.status()
    if (!isDeepStrictEqual(status, this.#announced)) this.#onChange((this.#announced = status))
    return status
  }
}
