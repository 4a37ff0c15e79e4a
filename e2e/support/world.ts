// A throwaway world for one test or several: a git repository, a real `dsh web`, a scripted model and the built
// command line, with nothing of the developer's own in reach. Set KEEP_WORLDS to look at one afterwards.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { BRIDGE_FOLDER, HOSTS_FOLDER } from '#shared/bridge-protocol.ts'
import { type ModelCall, ModelServer, type Script } from '../../src-main/demo/model-server.ts'
import { sendSignal } from '../../src-main/dsh/processes.ts'
import { type Command, HAS_GROUPS, startNode } from './command.ts'
import { dshUnderTest, PINNED_DSH_FOLDER, TEST_CACHE } from './install-dsh.ts'
import { writeAndSubmit } from './script.ts'

export type { Command, Outcome } from './command.ts'
export { until } from './until.ts'

const BIN = path.join(import.meta.dirname, '../../bin/dsh-control-room.js')
const GIT_CONFIG = '[user]\n\tname = Test\n\temail = test@example.invalid\n'
const OF_WINDOWS = /^(COMSPEC|PATHEXT|PROGRAMFILES|SYSTEMROOT|TEMP)$/i

export interface WorldOptions {
  script?: Script
  latencyMs?: number
  /** The repository's first commit, beside a README. */
  files?: Record<string, string>
}

export class World implements AsyncDisposable {
  /** Not under the temporary folder, where DSH's sandbox lets every command write. */
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(TEST_CACHE, 'w-')))
  readonly workspace = path.join(this.root, 'project')
  readonly dshHome = path.join(this.root, 'dsh')
  readonly dataFolder = path.join(this.root, 'data')
  /** Assign to `model.script` to give the members a new part. */
  readonly model: ModelServer
  /** For every process started from now on. */
  readonly env: Record<string, string>
  /** The launcher that `cli` runs. Assign an installed copy's to test that. */
  bin = BIN
  readonly #dshScript: string
  readonly #commands: Command[] = []
  #dsh?: Command

  private constructor(model: ModelServer, dshScript: string) {
    this.model = model
    this.#dshScript = dshScript
    const programs = [path.dirname(process.execPath), ...(process.env.PATH ?? '').split(path.delimiter)]
    const ofWindows = Object.entries(process.env).filter(([name]) => OF_WINDOWS.test(name))
    this.env = {
      ...Object.fromEntries(process.platform === 'win32' ? ofWindows : []),
      ...model.dshEnvironment,
      PATH: [path.join(this.root, 'bin'), ...programs.map((folder) => this.#withoutDsh(folder))].join(path.delimiter),
      LANG: 'C.UTF-8',
      HOME: path.join(this.root, 'user'),
      USERPROFILE: path.join(this.root, 'user'),
      DSH_HOME: this.dshHome,
      DSH_CONTROL_ROOM_HOME: this.dataFolder,
      DSH_CONTROL_ROOM_DSH_PORT: '0',
    }
    this.put('../user/.gitconfig', GIT_CONFIG)
  }

  /** A repository and a model, with no DSH to be found. */
  static async create({ script = writeAndSubmit, latencyMs = 0, files }: WorldOptions = {}): Promise<World> {
    const dshScript = await dshUnderTest()
    const world = new World(await ModelServer.start(script), dshScript)
    world.model.latencyMs = latencyMs
    world.createRepository('project', files)
    return world
  }

  /** The same, with DSH running and the bridge connected. */
  static async connected(options?: WorldOptions): Promise<World> {
    const world = await World.create(options)
    try {
      await world.startDsh()
      const { code, stderr } = await world.cli('connect')
      if (code !== 0) throw new Error(`connect exited with ${code}: ${stderr}`)
      return world
    } catch (error) {
      await world.close()
      throw error
    }
  }

  /** Makes a repository with one commit on `main`, and gives its path. */
  createRepository(name: string, files: Record<string, string> = {}): string {
    const folder = path.join(this.root, name)
    for (const [file, content] of Object.entries({ 'README.md': '# Project\n', ...files })) {
      this.put(path.join(folder, file), content)
    }
    this.git('-C', folder, 'init', '--initial-branch', 'main')
    this.git('-C', folder, 'add', '.')
    this.git('-C', folder, 'commit', '--message', 'Start')
    return folder
  }

  /** Writes a file, relative to the workspace, and gives its path. */
  put(file: string, content: string | Uint8Array): string {
    const target = path.resolve(this.workspace, file)
    fs.mkdirSync(path.dirname(target), { recursive: true })
    fs.writeFileSync(target, content)
    return target
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.workspace, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd()
  }

  callsAbout(task: string): ModelCall[] {
    return this.model.calls.filter((call) => call.task === task)
  }

  /** Runs the built command line in the workspace. */
  cli(...args: string[]): Command {
    return this.#start([this.bin, ...args], this.workspace)
  }

  /** Starts `serve`, and gives the address of the UI with its token. */
  serve(): Promise<string> {
    return this.cli('serve', '--port', '0').printed(/http:\/\/\S+(?=\s)/)
  }

  /** Gives its address as soon as it prints one, which is before it has finished booting. */
  startDsh(): Promise<string> {
    this.#dsh = this.#start([this.#dshScript, 'web', '--no-open', '--port', '0'], this.root)
    return this.#dsh.printed(/(?<=dsh web: )http\S+/)
  }

  async killDsh(signal?: NodeJS.Signals): Promise<void> {
    await this.#dsh?.kill(signal)
  }

  async restartDsh(): Promise<string> {
    await this.killDsh()
    return this.startDsh()
  }

  /** As `npm install --global` would. */
  putDshOnPath(): void {
    fs.mkdirSync(path.join(this.root, 'bin'), { recursive: true })
    fs.symlinkSync(this.#dshScript, path.join(this.root, 'bin', 'dsh'))
  }

  /** Spares the demo its download, and sets how fast it plays: 1 is as people see it, 0 has no pauses. */
  prepareDemo(pace = 0): void {
    fs.mkdirSync(path.join(this.dataFolder, 'demo'), { recursive: true })
    fs.symlinkSync(PINNED_DSH_FOLDER, path.join(this.dataFolder, 'demo', 'pinned-dsh'))
    this.env.DSH_CONTROL_ROOM_DEMO_PACE = String(pace)
  }

  /** The DSH processes that have announced a bridge in this home. */
  bridgedPids(home = this.dshHome): number[] {
    return fs
      .globSync('*.json', { cwd: path.join(home, BRIDGE_FOLDER, HOSTS_FOLDER) })
      .map((name) => Number.parseInt(name))
  }

  async close(): Promise<void> {
    // A DSH that the product started is in a process group of its own.
    const ours = new Set(this.#commands.map(({ pid }) => pid))
    for (const pid of this.bridgedPids()) if (!ours.has(pid)) sendSignal(HAS_GROUPS ? -pid : pid, 'SIGKILL')
    await Promise.all(this.#commands.map((command) => command.kill()))
    this.model.close()
    if (!process.env.KEEP_WORLDS) await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 5 })
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  /** A folder of programs, or a stand-in for it that leaves out the developer's own DSH. */
  #withoutDsh(folder: string): string {
    if (!fs.existsSync(path.join(folder, 'dsh'))) return folder
    const standIn = fs.mkdtempSync(path.join(this.root, 'bin-'))
    for (const name of fs.readdirSync(folder)) {
      if (name !== 'dsh') fs.symlinkSync(path.resolve(folder, name), path.join(standIn, name))
    }
    return standIn
  }

  #start(args: string[], cwd: string): Command {
    const command = startNode(args, { cwd, env: this.env })
    this.#commands.push(command)
    return command
  }
}
