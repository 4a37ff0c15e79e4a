// What the engine promises. Its own account is held against what really happened in git, the lanes and DSH.
import assert from 'node:assert/strict'
import { replay } from '#shared/run/fold.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { acceptedHandIn, attemptsOf, isFinished, taskById } from '#shared/run/lookup.ts'
import type { Attempt, Run, Task } from '#shared/run/run.ts'
import { findsFault } from '../rules/hand-ins.ts'
import { MARKER, STRAY_FILE } from './model.ts'
import { OWN_COMMIT, type Person } from './person.ts'
import { type Commit, differingPaths, type Files, linesOf, MAIN } from './repository.ts'
import { GIT_FAILURE } from './stand-ins.ts'
import type { World } from './world.ts'

const taskOf = ({ text }: Commit): string | undefined => /^Task: (.+)$/m.exec(text)?.[1]
const areDistinct = (items: unknown[]): boolean => new Set(items).size === items.length
const asStored = (run: Run | undefined): unknown => JSON.parse(JSON.stringify(run))

function frontierIn(run: Pick<Run, 'tasks'>): string {
  const frontier = frontierOf(run)
  const places = [frontier.tasks, frontier.shelving].map((some) => some.map((task) => run.tasks.indexOf(task)))
  return [...places, frontier.total(isFinished)].join(' ')
}

/** The attempts that may still touch a lane: the one at work, and any that was given up and is not yet saved. */
function liveAttempts(task: Task): Attempt[] {
  const isLive = (attempt: Attempt): boolean =>
    attempt.seat !== undefined && !attempt.shelved && !(attempt === task.attempt && task.state === 'completed')
  return attemptsOf(task).filter(isLive)
}

export class Invariants {
  readonly #world: World
  readonly #tips = new Map<string, string>()
  #checked?: Run

  constructor(world: World) {
    this.#world = world
  }

  afterStep(): void {
    const { run, repository, commands } = this.#world
    for (const { attempt, lane } of commands.splice(0)) {
      const holders = run.tasks.flatMap(liveAttempts).filter(({ seat }) => seat?.lane === lane)
      assert.deepEqual(
        holders.map(({ id }) => id),
        [attempt],
        `one attempt a lane: ${attempt} wrote in ${lane}`,
      )
    }
    for (const ref of [`refs/heads/${run.branch}`, MAIN]) {
      const [from, to] = [this.#tips.get(ref), repository.refs.get(ref)]
      if (!to || from === to) continue
      this.#tips.set(ref, to)
      if (from) this.#checkMove(ref, from, repository.read(to))
    }
    if (run === this.#checked) return
    this.#checked = run
    this.#checkAttempts(run)
    assert.equal(
      frontierIn(run),
      frontierIn({ tasks: [...run.tasks] }),
      'the frontier that was handed on is the true one',
    )
    for (const task of run.tasks) this.#checkWorkIsKept(task)
    assert(
      areDistinct(run.posts.flatMap(({ from, text }) => (from ? text.split(' ').at(-1) : []))),
      'a post is made once',
    )
    for (const { subject } of run.gates) {
      const isOurBug = subject.kind === 'error' && subject.source === 'engine' && !subject.detail.includes(GIT_FAILURE)
      assert(!isOurBug, `the engine fails only when the world does: ${isOurBug && subject.detail}`)
    }
  }

  /** Nothing that was announced or acknowledged was only in memory. */
  afterCrash({ promises }: Person): void {
    const { store, run } = this.#world
    const events = store.events(run.id)
    for (const { command, isKeptBy } of promises)
      assert(events.some(isKeptBy), `an acknowledged command is kept: ${command}`)
    assert.equal(store.load(run.id)?.revision, run.revision, 'an acknowledged command is kept: the revision is stored')
  }

  atTheEnd(person: Person): void {
    const { store, run, repository } = this.#world
    this.afterCrash(person)
    assert.deepEqual(store.load(run.id), asStored(run), 'the rows hold the state')
    assert.deepEqual(asStored(replay(store.events(run.id))), asStored(run), 'the events alone give the state')
    const branch = repository.refs.get(`refs/heads/${run.branch}`)
    const landed = branch ? repository.history(branch).filter(taskOf) : []
    for (const commit of landed) {
      const { id, state } = taskById(run, taskOf(commit) ?? '')
      assert.equal(state, 'completed', `only completed work is on the branch: ${id} is ${state}`)
    }
    const { id: main } = repository.tip(MAIN)
    if (run.phase === 'delivered') assert(repository.holds(main, run.head), 'a delivered run is on their branch')
    else assert(!landed.some(({ id }) => repository.holds(main, id)), 'a discarded run is not on their branch')
  }

  #checkAttempts(run: Run): void {
    for (const task of run.tasks) {
      assert(liveAttempts(task).length <= 1, `one live attempt a task: ${task.id}`)
      assert(
        !isFinished(task) || !task.attempt || task.attempt.endedAt,
        `an ended task has no live attempt: ${task.id}`,
      )
    }
    assert(areDistinct(run.tasks.flatMap(liveAttempts).map(({ seat }) => seat?.lane)), 'one attempt a lane')
  }

  #checkMove(ref: string, from: string, to: Commit): void {
    const { run, repository } = this.#world
    assert(repository.holds(to.id, from), `${ref} only moves forward`)
    if (to.text === OWN_COMMIT) return
    const lines = linesOf(to.files).filter((line) => line.startsWith('work'))
    const tasks = repository.history(to.id).flatMap((commit) => taskOf(commit) ?? [])
    assert(areDistinct(tasks) && areDistinct(lines), `nothing lands twice: ${tasks.join(', ')}`)
    assert(!linesOf(to.files).some((line) => MARKER.test(line)), 'no conflict marker lands')
    assert(!(STRAY_FILE in to.files), 'nothing lands from outside a scope')

    // A merge of the user's branch into the run is checked afterwards, before it can reach them.
    const isDelivery = ref === MAIN
    const answerable = run.tasks.filter(({ id, state }) => (isDelivery ? state === 'completed' : id === taskOf(to)))
    if (isDelivery) assert(run.delivering || run.phase === 'delivered', 'only a person delivers')
    if (isDelivery && run.waivedCommits.includes(to.id)) return
    const waived = (task: Task): string[] => (isDelivery ? [] : (task.attempt?.handIns.at(-1)?.waived ?? []))
    for (const command of answerable.flatMap((task) => task.verify.filter((one) => !waived(task).includes(one)))) {
      const hasPassed = this.#world.passes.some(
        (pass) =>
          pass.command === command &&
          differingPaths(pass.files, to.files).length === 0 &&
          (pass.pristine || !isDelivery),
      )
      assert(hasPassed, `nothing lands unchecked: “${command}” never passed on ${Number(to.id)}, now ${ref}`)
    }
  }

  #checkWorkIsKept(task: Task): void {
    const { run, repository, work } = this.#world
    const isIn = (files: Files, { id }: Attempt): boolean => {
      const lines = linesOf(files)
      return (work.get(id) ?? []).every((line) => lines.includes(line))
    }
    const accepted = acceptedHandIn(task)
    if (task.attempt && task.state === 'completed' && accepted && !findsFault(accepted.submission)) {
      const { id } = task.attempt
      assert(
        isIn(repository.tip(`refs/heads/${run.branch}`).files, task.attempt),
        `completed work is on the branch: ${id}`,
      )
      const unread = run.posts.filter(({ to, from, delivered }) => to?.attempt === id && !from && !delivered)
      const wasOverruled = task.attempt.handIns.at(-1)?.byPerson
      assert(wasOverruled || unread.length === 0, `an acknowledged command is kept: ${id} ended with mail unread`)
    }
    for (const attempt of attemptsOf(task)) {
      if (!attempt.shelved) continue
      const { ref } = attempt.shelved
      const places = ref ? [repository.tip(ref).files] : [{}, ...repository.setAside]
      assert(
        places.some((files) => isIn(files, attempt)),
        `abandoned work is in a ref: ${attempt.id}`,
      )
    }
  }
}
