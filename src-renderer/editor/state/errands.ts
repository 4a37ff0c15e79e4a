// The commands that take a while, or that the engine may refuse.
import { message } from '#shared/i18n/message.ts'
import { changeTasks } from '#shared/plan/edits.ts'
import { planToJson } from '#shared/plan/export.ts'
import { planTooLarge } from '#shared/plan/fault.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { call } from '../../engine/connection.ts'
import { hasEnded } from '../../run/standing.ts'
import { notify } from '../../state/commands.ts'
import type { AppLocation } from '../../state/location.ts'
import { navigate } from '../../state/navigation.ts'
import { editNewPlan, planForAnotherRun } from '../drafts.ts'
import { readForEditing } from '../read-plan.ts'
import { checkNow } from './checking.ts'
import { edit, followRun } from './history.ts'
import { dropDraft } from './keeping.ts'
import { asDrawn, layOutPlan } from './places.ts'
import { editor, type EditorState, NOTHING, update } from './store.ts'

/** One at a time. `isOpen` turns false if the person leaves for another draft meanwhile. */
function errand(busy: EditorState['busy'], perform: (isOpen: () => boolean) => Promise<void>): void {
  const { draft, busy: underWay } = editor()
  if (underWay) return
  const isOpen = (): boolean => editor().draft === draft
  const end = (refusal?: Refusal): void => {
    if (!isOpen()) return
    update({ busy: undefined, refusal })
    const { run } = editor()
    if (run) followRun(run)
  }
  update({ busy, refusal: undefined })
  perform(isOpen).then(
    () => end(),
    (error: unknown) => end(Refusal.from(error)),
  )
}

/** With `afresh`, the cards that a person placed move too. */
export function layOut(afresh: boolean): void {
  if (editor().plan.tasks.length === 0) return
  if (!afresh && editor().plan.tasks.every(({ position }) => position)) {
    return notify('editor.allPlaced')
  }
  const loosened = (): EditorState['plan'] =>
    changeTasks(editor().plan, ({ position }) => afresh && position && { position: undefined })
  errand('layout', async (isOpen) => {
    const places = await layOutPlan(loosened())
    if (!isOpen()) return
    edit({ plan: loosened(), ...places })
    update({ spotlight: { tasks: [] } })
  })
}

export function importFile(file: File): void {
  errand('layout', async (isOpen) => {
    const { plan, leftOut } = readForEditing(await textOf(file))
    const places = await layOutPlan(plan)
    if (!isOpen()) return
    edit({ plan, ...places })
    update({ leftOut, selection: NOTHING, spotlight: { tasks: [] } })
  })
}

async function textOf(file: File): Promise<string> {
  if (file.size > PLAN_LIMITS.fileBytes) throw planTooLarge()
  const bytes = await file.arrayBuffer()
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Refusal('input', message('plan.notUtf8', { path: file.name }))
  }
}

/** Stages a new plan, or shows what an edit will do. Whatever stands in the way is shown instead. */
export function submit(): void {
  const { run, conflicts, workspace } = editor()
  if (run && hasEnded(run)) return continueAsNewPlan()
  if (conflicts.length > 0) return update({ dialog: 'clash' })
  if (checkNow().faults.length > 0) return update({ dialog: 'faults' })
  if (run) return update({ dialog: 'apply' })
  finish(async () => {
    const { id } = await call('stageRun', { workspace, plan: { text: planToJson(asDrawn(editor())) } })
    return { screen: 'run', run: id }
  })
}

/** One batch, on the revision that the person has seen merged. */
export function apply(): void {
  const { run, base } = editor()
  if (!run || !base) return
  finish(async () => {
    await call('revisePlan', { run: run.id, planRevision: base.planRevision, plan: asDrawn(editor()) })
    return { screen: 'run', run: run.id }
  })
}

export function discard(): void {
  const { run } = editor()
  finish(() => Promise.resolve(run ? { screen: 'run', run: run.id } : { screen: 'new' }))
}

function continueAsNewPlan(): void {
  const { run, plan, draft, workspace } = editor()
  errand('submit', async () => {
    await editNewPlan(workspace, { plan: run ? planForAnotherRun(run, plan) : plan })
    await dropDraft(draft)
  })
}

/** The draft has served its purpose once `handOver` succeeds. */
function finish(handOver: () => Promise<AppLocation>): void {
  const { draft } = editor()
  errand('submit', async (isOpen) => {
    const next = await handOver()
    const isHere = isOpen()
    await dropDraft(draft)
    if (isHere) navigate(next, { replace: true })
  })
}
