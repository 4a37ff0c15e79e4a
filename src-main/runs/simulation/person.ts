// The person of a simulation. In the storm they do anything, on a view that may be stale; afterwards they only help.
import assert from 'node:assert/strict'
import { Refusal } from '#shared/problem.ts'
import { actionsFor, type TaskAction } from '#shared/run/controls.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { type Answer, answersTo, type Gate, gateOfKind, openGates, taskOfGate } from '#shared/run/gate.ts'
import { isFinished, pendingHandIn } from '#shared/run/lookup.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { originOf } from '../rules/repairs.ts'
import { Unstored } from '../run-book.ts'
import type { SimulatedEngine } from './engine.ts'
import { checkOf, fileOf, randomTask, SHARED_FILE } from './plans.ts'
import { MAIN, withLine } from './repository.ts'
import { GIT_FAILURE } from './stand-ins.ts'
import type { World } from './world.ts'

type Api = SimulatedEngine['api']

export const OWN_COMMIT = 'Their own work'

const WHIMS = {
  answer: 12,
  control: 10,
  message: 4,
  revise: 4,
  pause: 1,
  'stop the run': 1,
  resume: 4,
  'ask for changes': 1,
  'commit on their branch': 2,
  discard: 0,
}
/** How often they try again with one task, or with the run as a whole, before they give it up. */
const PATIENCE = 4

export class Person {
  /** The commands that were acknowledged, each with the trace that it must have left in the log. */
  readonly promises: { command: string; isKeptBy: (event: RunEvent) => boolean }[] = []
  readonly #world: World
  readonly #tries = new Map<string | undefined, number>()

  constructor(world: World) {
    this.#world = world
  }

  meddle(api: Api): Promise<void> | void {
    const { dice, run } = this.#world
    const whim = dice.weighted({ ...WHIMS, discard: run.delivering ? 20 : dice.below(2) })
    const task = dice.pick([...run.tasks, ...run.tasks.filter(({ state }) => state === 'running')])
    const where = { run: run.id, task: task.id }
    switch (whim) {
      case 'answer':
        return this.answerAnyhow(api)
      case 'control': {
        const action = dice.pick(actionsFor(run, task).flatMap(oftenUnlessFinal).concat('restart'))
        const moved = (event: RunEvent): boolean => event.type === 'task.moved' && event.task === task.id
        const isKeptBy = action === 'take' ? (event: RunEvent) => event.type === 'gate.opened' : moved
        return this.#command(action, () => api.controlTask({ ...where, action }), isKeptBy)
      }
      case 'message': {
        const text = this.#world.newId('message')
        const isKeptBy = (event: RunEvent): boolean => event.type === 'post.added' && event.post.text === text
        return this.#command(whim, () => api.sendMessage({ ...where, text }), isKeptBy)
      }
      case 'revise': {
        const plan = this.#revised(run, task)
        return this.#command(whim, () => api.revisePlan({ run: run.id, planRevision: run.planRevision, plan }))
      }
      case 'pause':
      case 'resume':
        return this.#command(whim, () => api.pauseRun({ run: run.id, paused: whim === 'pause' }))
      case 'stop the run':
        return this.#command(whim, () => api.stopRun({ run: run.id }))
      case 'ask for changes': {
        const comments = [{ path: fileOf(task.id), side: 'new' as const, line: 1, quote: '', text: 'Not so' }]
        return this.#command(whim, () => api.requestChanges({ ...where, comments }))
      }
      case 'discard':
        return this.#command(
          whim,
          () => api.discardRun({ run: run.id }),
          (event) => event.type === 'run.ended' && event.phase === 'discarded',
        )
      case 'commit on their branch':
        return this.#commitOnMain()
    }
  }

  answerAnyhow(api: Api): Promise<void> | void {
    const { dice, run } = this.#world
    if (openGates(run).length === 0) return
    const gate = dice.pick(openGates(run))
    const answers = answersTo(gate).filter((answer) => answer !== 'discard')
    if (gate.subject.kind === 'taken') this.#editTakenLanes()
    if (gate.subject.kind === 'delivery' && dice.oneIn(3)) this.#commitOnMain()
    return this.#answer(api, gate, dice.oneIn(2) ? answersTo(gate)[0] : dice.pick(answers))
  }

  /** Does what the run says that it is waiting for. */
  help(api: Api): Promise<void> | void {
    const { run } = this.#world
    const [gate] = openGates(run)
    if (run.paused) return this.#command('resume', () => api.pauseRun({ run: run.id, paused: false }))
    if (!gate) return
    const task = run.tasks.find(({ id }) => id === taskOfGate(gate))
    const subject = task && originOf(run, task).id
    const tries = (this.#tries.get(subject) ?? 0) + 1
    this.#tries.set(subject, tries)
    const wayOut = (['accept', 'waive', 'skip'] as const).find((answer) => answersTo(gate).includes(answer))
    const isHopeless = gate.subject.kind === 'delivery' && gate.subject.obstacle?.kind === 'conflict'
    return this.#answer(api, gate, isHopeless ? 'discard' : (tries > PATIENCE && wayOut) || answersTo(gate)[0])
  }

  #answer(api: Api, { id: gate }: Gate, answer: Answer): Promise<void> {
    const isKeptBy = (event: RunEvent): boolean =>
      event.type === 'gate.closed' && event.gate === gate && event.answer === answer
    return this.#command(`answer ${answer}`, () => api.answerGate({ gate, answer }), isKeptBy)
  }

  async #command(command: string, send: () => unknown, isKeptBy?: (event: RunEvent) => boolean): Promise<void> {
    const { scheduler } = this.#world
    scheduler.trace.push(`person: ${command}`)
    try {
      await send()
    } catch (error) {
      const isExpected = error instanceof Refusal || error instanceof Unstored || String(error).includes(GIT_FAILURE)
      return assert(isExpected, error as Error)
    }
    scheduler.note(`acknowledged: ${command}`)
    if (isKeptBy) this.promises.push({ command, isKeptBy })
  }

  #revised(run: Run, task: Task): object {
    const { dice } = this.#world
    const plan = planOf(run)
    const id = this.#world.newId('added')
    if (isFinished(task)) return { ...plan, tasks: [...plan.tasks, randomTask(dice, id)] }
    const terms = dice.pick([
      { description: id },
      { member: dice.pick(['ana', 'bo']) },
      { verify: [...new Set([...task.verify, checkOf(fileOf(task.id))])] },
    ])
    return {
      ...plan,
      tasks: plan.tasks.map((contract) => (contract.id === task.id ? { ...contract, ...terms } : contract)),
    }
  }

  #editTakenLanes(): void {
    const { run, scheduler } = this.#world
    for (const task of run.tasks) {
      const { id, attempt, kind, inScope } = task
      if (!attempt?.seat || kind !== 'work' || !gateOfKind(run, 'taken', id) || pendingHandIn(task)) continue
      scheduler.note('person edits a lane')
      this.#world.addWork(attempt.id, attempt.seat.lane, inScope[0] ?? fileOf(id))
    }
  }

  #commitOnMain(): void {
    const { repository, dice, scheduler } = this.#world
    const { id, files } = repository.tip(MAIN)
    const changed = withLine(files, dice.oneIn(6) ? SHARED_FILE : 'own.txt', this.#world.newId('own'))
    repository.refs.set(MAIN, repository.write(changed, [id], OWN_COMMIT))
    scheduler.note('person commits on their branch')
  }
}

/** A run in which most tasks are skipped would prove little. */
function oftenUnlessFinal(action: TaskAction): TaskAction[] {
  return action === 'skip' || action === 'cancel' ? [action] : [action, action, action]
}
