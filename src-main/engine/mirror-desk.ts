// Answers the API about mirrored runs, for whichever DSH home the settings name.
import fs from 'node:fs/promises'
import type { ApiInput, ApiOutput, Change } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import type { MirrorBoard, MirroredRun, MirroredTask, MirrorList } from '#shared/mirror.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import type { DshLink } from '../dsh/link.ts'
import type { Engine } from './engine.ts'
import { boardOf, tasksByKey, withLiveness } from '../mirrors/board.ts'
import { readBots } from '../mirrors/bots.ts'
import { LiveMirrors } from '../mirrors/live-mirrors.ts'
import { LogScout } from '../mirrors/log-scout.ts'
import { readMirror } from '../mirrors/read-mirror.ts'

export class MirrorDesk {
  readonly #engine: Engine
  #following?: { link: DshLink; mirrors: LiveMirrors; stop: () => void }

  constructor(engine: Engine) {
    this.#engine = engine
    engine.on('change', (change) => this.#hear(change))
    engine.stopping.addEventListener('abort', () => this.#following?.stop())
  }

  list(): Promise<MirrorList> {
    return this.#follow().list()
  }

  async board(team: string): Promise<MirrorBoard | null> {
    const run = await this.#follow().find(team)
    return run ? boardOf(run, this.#link.running, this.#workspaces()) : null
  }

  async task({ team, task }: ApiInput<'getMirroredTask'>): Promise<MirroredTask> {
    const found = tasksByKey(await this.#require(team)).get(task)
    if (!found) throw new Refusal('input', message('mirror.task.gone', { id: task }))
    return found
  }

  async plan({ team, workspace }: ApiInput<'planFromMirror'>): Promise<Plan> {
    const { partIn, remainingPlan } = await import('../mirrors/to-plan.ts')
    return remainingPlan(partIn(await this.#require(team), workspace), this.#engine.translator()).plan
  }

  async readOnce(workspace: string): Promise<ApiOutput<'readMirrors'>> {
    const link = this.#link
    const own = await readMirror(workspace)
    const scout = new LogScout(link.home, this.#engine.shop.dataFolder)
    const [{ teams }, bots, real] = await Promise.all([scout.look(), readBots(link.home), fs.realpath(workspace)])
    await link.search()
    const checked = (runs: MirroredRun[]): MirroredRun[] => runs.map((run) => withLiveness(run, link.running))
    return {
      runs: checked(own.runs),
      nativeTeams: checked(teams.filter((team) => team.workspace === workspace || team.workspace === real)),
      bots: checked(bots.runs),
      problems: [...own.problems, ...bots.problems],
    }
  }

  get #link(): DshLink {
    return this.#engine.dshs.linkTo('user')
  }

  #workspaces(): string[] {
    return this.#engine.preferences.workspaces().map(({ path }) => path)
  }

  async #require(team: string): Promise<MirroredRun> {
    const run = await this.#follow().find(team)
    if (!run) throw new Refusal('input', message('mirror.run.gone'))
    return run
  }

  #hear({ type }: Change): void {
    if (!this.#following || this.#engine.stopping.aborted) return
    if (type === 'workspaces') this.#following.mirrors.followWorkspaces()
    // Another DSH home has another link.
    if (type === 'dsh' || type === 'settings') this.#follow()
  }

  #follow(): LiveMirrors {
    this.#engine.stopping.throwIfAborted()
    const link = this.#link
    if (this.#following?.link === link) return this.#following.mirrors
    this.#following?.stop()
    const mirrors = new LiveMirrors({
      home: link.home,
      dataFolder: this.#engine.shop.dataFolder,
      workspaces: () => this.#workspaces(),
      running: () => link.running,
      onChange: (teams) => this.#engine.publish({ type: 'mirrors', teams }),
    })
    const onRunning = (): void => mirrors.followRunning()
    link.on('running', onRunning)
    const stop = (): void => {
      link.off('running', onRunning)
      mirrors.close()
    }
    this.#following = { link, mirrors, stop }
    return mirrors
  }
}
