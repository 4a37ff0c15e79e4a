// Keeps an engine and a DSH running, and kills them.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { EngineClient } from '#shared/api/api.ts'
import { connectApi } from '#shared/api/wire.ts'
import { connectLocally } from '#shared/local-socket.ts'
import type { Dice } from '../../src-main/runs/simulation/dice.ts'
import { type Command, until, type World } from '../support/world.ts'

const LONGEST_LIFE_MS = 2500
/** Where git's files appear while it moves a branch, saves a ref, updates the user's checkout or adds a lane. */
const GIT_FOLDERS = ['.', 'refs/heads', 'refs/heads/dsh-run', 'refs/control-room', 'worktrees']

export class Killer {
  readonly kills = { engine: 0, 'engine inside git': 0, DSH: 0, both: 0 }
  /** Absent while the engine is down. */
  engine?: EngineClient
  readonly #world: World
  readonly #dice: Dice
  #serve?: Command

  constructor(world: World, dice: Dice) {
    this.#world = world
    this.#dice = dice
  }

  async startEngine() {
    this.#serve = this.#world.cli('serve', '--port', '0')
    await this.#serve.printed(/http:\/\//)
    const addressFile = path.join(this.#world.dataFolder, 'engine.json')
    this.engine = connectApi(await until(() => connectLocally(addressFile), 'the engine'))
  }

  /** With its whole process group. */
  async killEngine() {
    this.engine = undefined
    await this.#serve?.kill()
  }

  /** Lets the run go on for a while, kills, and starts again whatever died. */
  async strike() {
    await until(async () => (await this.engine?.call('snapshot', {}))?.dsh.state === 'connected', 'DSH')
    let victim: keyof Killer['kills'] = this.#dice.weighted({ engine: 3, 'engine inside git': 4, DSH: 2, both: 1 })
    if (victim !== 'engine inside git') await sleep(this.#dice.below(LONGEST_LIFE_MS))
    else if (!(await this.#gitWrites())) victim = 'engine'
    this.kills[victim]++
    await Promise.all([
      victim !== 'DSH' && this.killEngine().then(() => this.startEngine()),
      (victim === 'DSH' || victim === 'both') && this.#world.restartDsh(),
    ])
  }

  /** A kill at a random time almost never meets the millisecond in which git holds a lock. False if none came. */
  async #gitWrites() {
    const { promise: written, resolve } = Promise.withResolvers<boolean>()
    const folders = GIT_FOLDERS.map((folder) => path.join(this.#world.workspace, '.git', folder))
    // The busy folders would otherwise draw every kill.
    const watched = folders.filter((folder, index) => fs.existsSync(folder) && (index === 0 || this.#dice.oneIn(2)))
    const watchers = watched.map((folder) => fs.watch(folder, () => resolve(true)))
    const wrote = await Promise.race([written, sleep(2 * LONGEST_LIFE_MS, false, { ref: false })])
    for (const watcher of watchers) watcher.close()
    return wrote
  }
}
