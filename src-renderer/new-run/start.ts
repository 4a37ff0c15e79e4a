// From what was chosen on the New run screen to a staged run, or to a draft in the editor.
import { type DraftContent, editNewPlan, planForAnotherRun } from '../editor/drafts.ts'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { clearDraft, type Draft } from './draft.ts'

const BLANK_PLAN = 'members: [{ name: builder, role: engineer }, { name: reviewer, role: reviewer }]'

export interface Start {
  next: 'stage' | 'edit'
  /** Makes the folder a repository if it is none. */
  initialize?: boolean
}

/** A relative path is read from the repository, since the engine's own folder means nothing to a person. */
function locate(file: string, repository: string): string {
  return /^([\\/~]|[A-Za-z]:)/.test(file) ? file : `${repository}/${file}`
}

export async function start(repository: string, draft: Draft, { next, initialize }: Start): Promise<void> {
  const { path } = await call('addWorkspace', { path: repository.trim(), initialize })
  const file = locate(draft.file.trim(), path)
  if (next === 'edit') await editNewPlan(path, await contentOf({ ...draft, file }))
  else {
    const plan = draft.source === 'file' ? { file } : { text: draft.text }
    const { id } = await call('stageRun', { workspace: path, plan })
    navigate({ screen: 'run', run: id })
  }
  clearDraft()
}

async function contentOf({ source, file, text, run }: Draft): Promise<DraftContent> {
  if (source === 'run') return { plan: planForAnotherRun((await call('getRun', { run })).run) }
  const { readForEditing } = await import('../editor/read-plan.ts')
  if (source === 'file') return readForEditing(await call('readPlanFile', { file }))
  return readForEditing(source === 'text' ? text : BLANK_PLAN)
}
