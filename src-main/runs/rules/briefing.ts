// Everything that a member is told about its task.
import type { Contract } from '#shared/plan/plan.ts'
import { changedTerms } from '#shared/run/contract-change.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { acceptedHandIn, attemptOf, landedCommit, memberByName, taskById } from '#shared/run/lookup.ts'
import { judgesWork, roundsOf } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { describeCheck, describeFinding } from './replies.ts'

/** In characters, but for the number of notes. The goal and the contract are never cut. */
export const BRIEFING_BUDGET = { results: 8000, eachResult: 2000, diff: 24_000, notes: 20, eachNote: 400 }

export interface Evidence {
  /** Of the commits under review. */
  patch: string
  /** What an earlier session of this attempt was told. */
  mailRead: string[]
  outputOf: (check: string) => string
}

export function briefing(run: Run, task: Task, evidence: Evidence): string {
  const writes = changesFiles(task, memberByName(run, attemptOf(task).member))
  const body = [
    section('Goal of the run', run.goal),
    section('Objective', task.objective),
    section('Description', task.description),
    section('Acceptance', bullets(task.acceptance)),
    section(
      'Scope',
      writes ? describeScope(task) : 'Change nothing. You may run anything, but none of your changes will be kept.',
    ),
    section('Checks that are run on your hand-in', bullets(task.verify)),
    section(
      'What failed',
      task.derived?.failedChecks?.map((check) => describeCheck(check, evidence.outputOf(check.id))).join('\n\n'),
    ),
    section('An earlier attempt', earlierWork(task)),
    section('Messages that you were sent', bullets(evidence.mailRead)),
    section('Your notes so far', bullets(notesOf(run, task))),
    section('Results of the tasks before yours', results(run, task)),
    section('Under review', bullets(task.reviews.map((id) => describeReviewed(taskById(run, id))))),
    section('Findings of the last round. If one still holds, report it under its id', bullets(lastFindings(run, task))),
    section('The diff', cut(evidence.patch, BRIEFING_BUDGET.diff, '\n[cut: use git show for the rest]')),
  ]
  return `Task ${task.id}: ${task.title}\n\n${asPlainBody(body.filter(Boolean).join('\n\n'))}`
}

export function describeRevision(before: Contract, after: Contract): string {
  const terms = changedTerms(before, after).map((term) => {
    const value = after[term]
    const text =
      term === 'inScope' || term === 'outOfScope'
        ? describeScope(after)
        : Array.isArray(value)
          ? bullets(value)
          : String(value ?? '')
    return `## ${term}\n${text || '(none)'}`
  })
  return ['Your contract has been revised. These parts replace what you were told:', ...terms].join('\n\n')
}

function notesOf(run: Run, task: Task): string[] {
  const notes = run.posts.filter(({ kind, from }) => kind === 'note' && from?.task === task.id)
  return notes.slice(-BRIEFING_BUDGET.notes).map(({ text }) => cut(text, BRIEFING_BUDGET.eachNote))
}

function lastFindings(run: Run, task: Task): string[] {
  const rounds = judgesWork(task) ? roundsOf(run, task) : []
  return (
    rounds[rounds.findIndex(({ check }) => check.id === task.id) - 1]?.findings.map(({ finding }) =>
      describeFinding(finding),
    ) ?? []
  )
}

function earlierWork({ earlier }: Task): string | undefined {
  const ref = earlier.findLast((attempt) => attempt.shelved?.ref)?.shelved?.ref
  return ref && `It was given up, and none of it is in your files. \`git show ${ref}\` shows how far it got.`
}

/** Only an assignment's first line may start with "Task", whatever people, models and checks have written. */
export function asPlainBody(text: string): string {
  return text.replace(/^(?=Task\s)/gm, ' ')
}

function section(title: string, text: string | undefined): string {
  return text ? `## ${title}\n${text}` : ''
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n')
}

function cut(text: string, length: number, mark = '…'): string {
  return text.length > length ? text.slice(0, length).toWellFormed() + mark : text
}

export function describeScope({ inScope, outOfScope }: Contract): string {
  const allowed =
    inScope.length > 0 ? `Change only: ${inScope.join(', ')}` : 'You may change any file in the repository.'
  return outOfScope.length > 0 ? `${allowed}\nNever change: ${outOfScope.join(', ')}` : allowed
}

function results(run: Run, task: Task): string {
  const share = Math.min(BRIEFING_BUDGET.eachResult, Math.floor(BRIEFING_BUDGET.results / task.dependsOn.length))
  return bullets(
    task.dependsOn.map((id) => {
      const before = taskById(run, id)
      const handIn = acceptedHandIn(before)
      if (!handIn) return `${id}: skipped, so its work is not there.`
      const findings = task.derived ? [] : (handIn.submission.findings ?? [])
      const files = handIn.work?.files.map((file) => file.path) ?? []
      const lines = [
        handIn.submission.summary,
        ...findings.map(describeFinding),
        files.length > 0 ? `Files: ${files.join(', ')}` : '',
      ]
      const pointers = [
        handIn.artifact && `The whole result is in ${handIn.artifact.file}`,
        files.length > 0 &&
          !landedCommit(before) &&
          `Its changes did not land: git show ${handIn.work?.commit.slice(0, 10)}`,
      ]
      return [`${id} (${cut(before.title, 60)}): ${cut(lines.filter(Boolean).join('\n'), share)}`, ...pointers]
        .filter(Boolean)
        .join('\n')
    }),
  )
}

function describeReviewed(task: Task): string {
  const commit = landedCommit(task)
  const heading = `${task.id}, ${commit ? `commit ${commit.slice(0, 10)}` : 'no change'}: ${task.objective ?? task.title}`
  return [heading, bullets(task.acceptance)].filter(Boolean).join('\n')
}
