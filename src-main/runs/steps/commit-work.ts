// Turns what a member changed in its lane into one commit, if the audit lets it through.
import { pathMatcher } from '#shared/plan/scope.ts'
import { changesFiles, mayWrite } from '#shared/plan/staffing.ts'
import { memberByName, required } from '#shared/run/lookup.ts'
import type { HandIn, PathFault, Run } from '#shared/run/run.ts'
import { changedFiles, commitTree, fileIn, parentsOf } from '../../git/commits.ts'
import { rewriteAsCheckedOut } from '../../git/conversions.ts'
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
  if (task.derived?.merge) return commitMerge(run, task, lane, changes)
  const nothing: Work = { base, commit: base, files: [], pristine: ignored.length === 0 }
  if (!changesFiles(task, memberByName(run, task.attempt.member))) return { work: nothing }
  if (changes.length === 0) {
    const isWarned = task.attempt.handIns.some(
      ({ objection }) => objection?.kind === 'paths' && objection.faults[0]?.fault === 'ignored',
    )
    const unlanded = isWarned ? [] : ignoredInScope(task, ignored)
    return unlanded.length > 0 ? { faults: unlanded.map((path) => ({ path, fault: 'ignored' })) } : { work: nothing }
  }

  const faults = await faultsIn(run, task, lane, changes)
  if (faults.length > 0) return { faults }
  const tree = await stage(task, lane, changes)
  const commit = await commitTree(lane, tree, [base], commitMessage(run, task))
  const files = await changedFiles(lane, base, commit)
  return { work: files.length > 0 ? { ...nothing, commit, files } : nothing }
}

/** Its lane stands on the merge as git left it, markers included, and the work takes that commit's place. */
async function commitMerge(
  run: Run,
  task: TaskAtWork,
  lane: Lane,
  changes: PathChange[],
): Promise<{ work: Work } | { faults: PathFault[] }> {
  // Its work cannot be dropped as that of other readers is, since the merge would then land with its markers.
  const barred = mayWrite(memberByName(run, task.attempt.member)) ? [] : changes
  if (barred.length > 0) return { faults: barred.map(({ path }) => ({ path, fault: 'out-of-scope' })) }
  const faults = await faultsIn(run, task, lane, changes)
  if (faults.length > 0) return { faults }
  const [parents, tree] = await Promise.all([parentsOf(lane, lane.base), stage(task, lane, changes)])
  const base = required(parents[1], "the run's side of the merge")
  const commit = await commitTree(lane, tree, parents, commitMessage(run, task))
  return { work: { base, commit, files: await changedFiles(lane, lane.base, commit), pristine: false } }
}

/** Checks must see what a checkout of the commit holds. A person may still be typing, so their files stay as they are. */
async function stage({ attempt }: TaskAtWork, lane: Lane, changes: PathChange[]): Promise<string> {
  const paths = changes.map((change) => change.path)
  const tree = await writeTree(lane, paths)
  if (!attempt.wasTaken) await rewriteAsCheckedOut(lane, paths)
  return tree
}

async function faultsIn(run: Run, task: TaskAtWork, lane: Lane, changes: PathChange[]): Promise<PathFault[]> {
  // A member may have taken them off the list of ignored files.
  const isCopy = pathMatcher(run.setup.copy)
  const copies = changes
    .filter(({ path, tracked }) => !tracked && isCopy(path))
    .map(({ path }): PathFault => ({ path, fault: 'secret' }))
  const audited = auditChanges(task, changes).filter(({ path }) => !copies.some((copy) => copy.path === path))
  return [...copies, ...audited, ...(await leftoverMarkers(task, lane, changes))]
}

export function commitMessage(run: Run, { id, title, attempt }: TaskAtWork): string {
  const summary = attempt.handIns.at(-1)?.submission.summary ?? ''
  return `${title}\n\n${summary}\n\nRun: ${run.id}\nTask: ${id}\nMember: ${attempt.member}`
}

async function leftoverMarkers(task: TaskAtWork, lane: Lane, changes: PathChange[]): Promise<PathFault[]> {
  const objections = [task.attempt.conflict, ...task.attempt.handIns.map(({ objection }) => objection)]
  const conflicts = objections.flatMap((objection) => (objection?.kind === 'conflict' ? [objection] : []))
  if (conflicts.length === 0) return []
  const faults: PathFault[] = []
  for (const file of new Set([...changes.map(({ path }) => path), ...conflicts.flatMap(({ paths }) => paths)])) {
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
