// One test's repository in a world that a whole test file shares, since DSH takes seconds to boot.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import type { Script } from './script.ts'
import { type Command, World } from './world.ts'

export const task = (id: string, more = {}) => ({ id, title: `Do ${id}`, ...more })

export const build = (id: string, inScope: string[], verify: string[], more = {}) =>
  task(id, { kind: 'implementation', objective: `Build ${id}`, acceptance: ['It works'], inScope, verify, ...more })

export const review = (id: string, reviewed: string, more = {}) =>
  task(id, { kind: 'review', reviews: [reviewed], objective: 'Find defects', acceptance: ['None is left'], ...more })

/** A process that has ended counts as gone, even before anyone has collected it. */
export function isAlive(pid: number) {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim())
}

export class Project {
  readonly world: World
  readonly folder: string

  constructor(world: World, folder: string) {
    this.world = world
    this.folder = folder
  }

  git = (...args: string[]) => this.world.git('-C', this.folder, ...args)
  put = (file: string, content: string) => this.world.put(path.join(this.folder, file), content)
  read = (file: string) => fs.readFileSync(path.join(this.folder, file), 'utf8')
  filesOn = (ref: string) => this.git('ls-tree', '-r', '-z', '--name-only', ref).split('\0').filter(Boolean)
  show = (ref: string, file: string) => this.git('show', `${ref}:${file}`)
  /** The text of the last request about a task. */
  lastSeenBy = (id: string) => this.world.callsAbout(id).at(-1)?.text

  commit(file: string, content: string) {
    this.put(file, content)
    this.git('add', file)
    this.git('commit', '--message', `Change ${file}`)
  }

  start(tasks: object[], plan = {}, flags = ['--approve']): Command {
    const content = JSON.stringify({ goal: 'Test', members: [{ name: 'ana' }, { name: 'bo' }], tasks, ...plan })
    const file = this.world.put(`${this.folder}.json`, content)
    return this.world.cli('run', file, '--workspace', this.folder, '--json', ...flags)
  }

  /** The report of a command that must exit with `code`. */
  async report(command: Command, code = 0) {
    const outcome = await command
    expect(outcome.code, outcome.stderr).toBe(code)
    return JSON.parse(outcome.stdout)
  }

  run = (tasks: object[], plan = {}, code = 0) => this.report(this.start(tasks, plan), code)
  cli = (code: number, ...args: string[]) => this.report(this.world.cli(...args, '--json'), code)
}

/** Gives a function that makes a new repository and a new part for the model. */
export function sharedWorld() {
  let world: World
  let count = 0
  beforeAll(async () => void (world = await World.connected()))
  afterAll(() => world.close())
  return (script: Script, files?: Record<string, string>) => {
    world.model.script = script
    world.model.latencyMs = 0
    world.model.calls.length = 0
    return new Project(world, world.createRepository(`项目 ${++count}`, files))
  }
}
