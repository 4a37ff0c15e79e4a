// Opens a draft, and saves it to the engine as it changes.
import type { Run } from '#shared/run/run.ts'
import { call, onChange } from '../../engine/connection.ts'
import { type DraftContent, randomId } from '../drafts.ts'
import { baseOf, edit } from './history.ts'
import { layOutPlan } from './places.ts'
import { CLOSED, editor, type EditorState, update, useEditor } from './store.ts'

const PAUSE_MS = 300
const WRITER = randomId()

type Kept = Pick<EditorState, 'plan' | 'base' | 'conflicts' | 'leftOut' | 'direction' | 'spots'>

async function restore({ plan, base, conflicts = [], leftOut = [], layout }: DraftContent): Promise<Kept> {
  const places = layout ? { ...layout, spots: new Map(layout.spots) } : await layOutPlan(plan)
  return { plan, base, conflicts, leftOut, ...places }
}

/** The draft of a run is not stored until it is first changed, so a look at the editor leaves nothing behind. */
export async function loadDraft(draft: string, run?: Run): Promise<EditorState | undefined> {
  const stored = await call('getDraft', { id: draft })
  const opened = { ...CLOSED, draft, run }
  if (stored && stored.run === run?.id) {
    return {
      ...opened,
      ...(await restore(stored.content as DraftContent)),
      workspace: stored.workspace,
      keeping: 'saved',
    }
  }
  if (!run) return undefined
  const base = baseOf(run)
  return { ...opened, ...(await restore({ plan: base.plan, base })), workspace: run.workspace }
}

let timer: ReturnType<typeof setTimeout> | undefined
let savesBegun = 0

function cancelSave(): void {
  clearTimeout(timer)
  timer = undefined
}

async function save(): Promise<void> {
  cancelSave()
  const own = ++savesBegun
  const { draft, workspace, run, plan, base, conflicts, leftOut, direction, spots } = editor()
  const content: DraftContent = {
    plan,
    base,
    conflicts,
    leftOut,
    layout: { direction, spots: [...spots] },
    writer: WRITER,
  }
  const keeping = await call('putDraft', { id: draft, workspace, run: run?.id, goal: plan.goal, content }).then(
    () => 'saved' as const,
    () => 'failed' as const,
  )
  const isLast = own === savesBegun && timer === undefined
  if (isLast && editor().draft === draft) update({ keeping })
}

function saveWhatIsDue(): void {
  if (timer !== undefined || editor().keeping === 'failed') void save()
}

/** Closes the editor if it has this draft open, so that nothing saves it again. */
export async function dropDraft(draft: string): Promise<void> {
  if (editor().draft === draft) cancelSave()
  await call('deleteDraft', { id: draft })
  if (editor().draft !== draft) return
  cancelSave()
  update(CLOSED, true)
}

/** Returns a function that saves what is due, and stops. */
export function keepDraft(): () => void {
  let isAdopting = false
  let savedAt: number | undefined

  /** The same draft may be open in another window. Its version arrives as a step that can be undone. */
  async function adopt(): Promise<void> {
    const { draft } = editor()
    const content = (await call('getDraft', { id: draft }))?.content as DraftContent | undefined
    if (!content || content.writer === WRITER) return
    const kept = await restore(content)
    if (editor().draft !== draft || editor().keeping === 'saving') return
    isAdopting = true
    edit(kept)
    isAdopting = false
  }

  const stopWatching = useEditor.subscribe((state, before) => {
    const isChanged = (['plan', 'spots', 'conflicts', 'leftOut'] as const).some((key) => state[key] !== before[key])
    const isWanted = state.keeping !== undefined || state.past.length > 0
    if (!isChanged || !isWanted || isAdopting) return
    cancelSave()
    timer = setTimeout(() => void save(), PAUSE_MS)
    update({ keeping: 'saving' })
  })
  const stopListening = onChange((change) => {
    if (change.type === 'reset') saveWhatIsDue()
    if (change.type !== 'drafts') return
    const listed = change.drafts.find(({ id }) => id === editor().draft)
    // If the read fails, this window keeps the version that it has.
    if (listed && listed.savedAt !== savedAt && editor().keeping !== 'saving') adopt().catch(() => undefined)
    savedAt = listed?.savedAt
  })
  window.addEventListener('beforeunload', saveWhatIsDue)
  return () => {
    saveWhatIsDue()
    stopWatching()
    stopListening()
    window.removeEventListener('beforeunload', saveWhatIsDue)
  }
}
