// From what was chosen on the New run screen to a staged run, or to a draft in the editor.
import type { RunSummary } from '#shared/run/progress.ts'
import { type DraftContent, editNewPlan, planForAnotherRun } from '../editor/drafts.ts'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { useAttachments } from './attachments.ts'
import { clearDraft, type Draft } from './draft.ts'

const FIRST_TEAM = [
  { name: 'builder', role: 'engineer' },
  { name: 'reviewer', role: 'reviewer' },
]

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
  else navigate({ screen: 'run', run: (await stage(path, { ...draft, file })).id })
  clearDraft()
}

function stage(workspace: string, draft: Draft): Promise<RunSummary> {
  const { source, file, text, goal, team, template, tier, profile, artifactsOnly } = draft
  if (source !== 'goal') return call('stageRun', { workspace, plan: source === 'file' ? { file } : { text } })
  const attachments = useAttachments.getState().files.map(({ name, base64 }) => ({ name, base64 }))
  return call('stageGoal', { workspace, goal, team, template, tier, profile, artifactsOnly, attachments })
}

async function contentOf({ source, goal, file, text, run }: Draft): Promise<DraftContent> {
  if (source === 'run') return { plan: planForAnotherRun((await call('getRun', { run })).run) }
  const { readForEditing } = await import('../editor/read-plan.ts')
  if (source === 'file') return readForEditing(await call('readPlanFile', { file }))
  return readForEditing(source === 'text' ? text : JSON.stringify({ goal, members: FIRST_TEAM }))
}
