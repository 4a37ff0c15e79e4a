// Keeps the findings in step with the plan. The rules run in a worker, so typing never waits for them.
import { dequal } from 'dequal'
import type { PlanRules } from '#shared/plan/check.ts'
import type { Site } from '#shared/plan/fields.ts'
import { Refusal } from '#shared/problem.ts'
import { pendingHandIn } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { sizeLimits } from '#shared/settings.ts'
import { useSnapshotCopy } from '../../state/snapshot.ts'
import { examine, type Fault, type Findings, type Question } from './findings.ts'
import { editor, update, useEditor } from './store.ts'

function currentRules(): PlanRules {
  const snapshot = useSnapshotCopy.getState().value
  // The catalogue is that of the user's DSH, and the demo runs on another.
  const catalogue = editor().run?.dsh === 'demo' ? undefined : snapshot?.dsh.catalogue
  const setup = snapshot?.workspaces.find(({ path }) => path === editor().workspace)?.setup
  return { catalogue, setup, limits: snapshot && sizeLimits(snapshot.settings) }
}

function currentQuestion(): Question {
  const { plan, run } = editor()
  return { plan, run, rules: currentRules() }
}

/** A run changes with every token. The rules ask only this much of it. */
function progressOf(run: Run | undefined): unknown {
  return (
    run && [
      run.phase,
      run.planRevision,
      run.tasks.map((task) => [task.state, task.attempt?.id, pendingHandIn(task)?.id]),
    ]
  )
}

function isSameQuestion(a: Question, b: Question): boolean {
  return (
    a.plan === b.plan && dequal(a.rules, b.rules) && (a.run === b.run || dequal(progressOf(a.run), progressOf(b.run)))
  )
}

/** What has not changed stays the same object, so that whatever shows it is not drawn again. */
function publish(fresh: Findings): void {
  const held = editor().findings
  const parts = Object.entries(fresh).map(([key, part]: [string, unknown]) => {
    const old = held[key as keyof Findings]
    return [key, dequal(old, part) ? old : part]
  })
  update({ findings: Object.fromEntries(parts) as Findings })
}

/** For the moment of saving, which must not go by findings that are behind. */
export function checkNow(): Findings {
  publish(examine(currentQuestion()))
  return editor().findings
}

/** Returns a function that stops. */
export function keepChecking(): () => void {
  const worker = new Worker(new URL('./findings.worker.ts', import.meta.url), { type: 'module' })
  let asked: Question | undefined
  let isWaiting = false
  const ask = (): void => {
    const question = currentQuestion()
    if (isWaiting || (asked && isSameQuestion(asked, question))) return
    asked = question
    isWaiting = true
    worker.postMessage(question)
  }
  worker.addEventListener('message', ({ data }: MessageEvent<Findings>) => {
    isWaiting = false
    publish(data)
  })
  worker.addEventListener('error', (event) => {
    isWaiting = false
    update({ refusal: Refusal.from(event.message) })
  })
  const subscriptions = [useEditor.subscribe(ask), useSnapshotCopy.subscribe(ask)]
  ask()
  return () => {
    for (const stop of subscriptions) stop()
    worker.terminate()
  }
}

const groups = new WeakMap<Fault[], Map<string, Fault[]>>()
const ownerKey = ({ part, name }: Site): string => `${part} ${name}`

/** Those of one field, or with no `key`, of the whole item. */
export function faultsAt(faults: Fault[], site: Site): Fault[] {
  const byOwner = groups.get(faults) ?? Map.groupBy(faults, ownerKey)
  groups.set(faults, byOwner)
  return (byOwner.get(ownerKey(site)) ?? []).filter(({ key }) => key === (site.key ?? key))
}
