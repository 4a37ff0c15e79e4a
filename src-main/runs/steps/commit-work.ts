// Turns what a member changed in its lane into one commit, if the audit lets it through.
import { changesFiles } from '#shared/plan/staffing.ts'
import { memberByName } from '#shared/run/lookup.ts'
import type { HandIn, PathFault, Run } from '#shared/run/run.ts'
import { changedFiles, commitTree, fileIn } from '../../git/commits.ts'
import type { PathChange } from '../../git/status.ts'
import { writeTree } from '../../git/worktree.ts'
import type { Lane } from '../../lanes/lane.ts'
import { auditChanges, ignoredInScope, keepsMarkers } from '../rules/audit.ts'
import type { TaskAtWork } from '../rules/decision.ts'

export type Work = NonNullable<HandIn['work']>

export async function commitWork(
  run: Run,
  task: TaskAtWork,
  lane: Lane,
): Promise<{ work: Work } | { faults: PathFault[] }> {
  const { head: base, changes, ignored } = await lane.work()
  const nothing: Work = { base, commit: base, files: [], pristine: ignored.length === 0 }
  if (!changesFiles(task, memberByName(run, task.attempt.member))) return { work: nothing }
  if (changes.length === 0) {
    const isWarned = task.attempt.handIns.some(
      ({ objection }) => objection?.kind === 'paths' && objection.faults[0]?.fault === 'ignored',
    )
    const unlanded = isWarned ? [] : ignoredInScope(task, ignored)
    return unlanded.length > 0 ? { faults: unlanded.map((path) => ({ path, fault: 'ignored' })) } : { work: nothing }
  }

  const faults = [...auditChanges(task, changes), ...(await leftoverMarkers(task, lane, changes))]
  if (faults.length > 0) return { faults }
  const tree = await writeTree(
    lane,
    changes.map((change) => change.path),
  )
  const [commit, files] = await Promise.all([
    commitTree(lane, tree, [base], commitMessage(run, task)),
    changedFiles(lane, base, tree),
  ])
  return { work: files.length > 0 ? { ...nothing, commit, files } : nothing }
}

export function commitMessage(run: Run, { id, title, attempt }: TaskAtWork): string {
  const summary = attempt.handIns.at(-1)?.submission.summary ?? ''
  return `${title}\n\n${summary}\n\nRun: ${run.id}\nTask: ${id}\nMember: ${attempt.member}`
}

async function leftoverMarkers(task: TaskAtWork, lane: Lane, changes: PathChange[]): Promise<PathFault[]> {
  const conflicts = task.attempt.handIns.flatMap(({ objection }) => (objection?.kind === 'conflict' ? [objection] : []))
  if (conflicts.length === 0) return []
  const faults: PathFault[] = []
  for (const { path: file } of changes.filter((change) => !change.deleted)) {
    const text = await lane.textOf(file)
    if (text === undefined) continue
    const conflict = conflicts.findLast(({ paths }) => paths.includes(file))
    // Where a file met a folder of the same name, git parks the file under its commit's id.
    const isParked = conflict !== undefined && /~[0-9a-f]{40,}$/.test(file)
    if (isParked || keepsMarkers(text, conflict ? await fileIn(lane, conflict.tree, file) : text)) {
      faults.push({ path: file, fault: 'conflict-markers' })
    }
  }
  return faults
}
