// Everything that a member is told about its task.
import type { Contract } from '#shared/plan/plan.ts'
import { constraintsOf, isSameName, type RunArtifact } from '#shared/run/artifacts.ts'
import { isCaptains } from '#shared/run/captain.ts'
import { changedTerms } from '#shared/run/contract-change.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { acceptedHandIn, attemptOf, landedCommit, memberByName, taskById } from '#shared/run/lookup.ts'
import { judgesWork, roundsOf } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { cut } from '#shared/text.ts'
import { bullets, section } from './prose.ts'
import { describeCheck, describeFinding } from './replies.ts'

/** In characters, but for the number of notes. The goal and the contract are never cut. */
const BRIEFING_BUDGET = {
  results: 8000,
  eachResult: 2000,
  diff: 24_000,
  artifacts: 16_000,
  notes: 20,
  eachNote: 400,
}

const READ_ONLY = 'Change nothing. You may run anything, but none of your changes will be kept.'

export interface Evidence {
  /** Of the commits under review. */
  patch: string
  /** What an earlier session of this attempt was told. */
  mailRead: string[]
  /** Each with the path of a copy that the member can read. */
  artifacts?: (RunArtifact & { file: string })[]
  /** For a task that plans: the sections of `planningSections`. */
  planning?: string[]
  /** Sections from the workbench. */
  advice?: string[]
  outputOf: (check: string) => string
}

export function briefing(run: Run, task: Task, evidence: Evidence): string {
  const writes = changesFiles(task, memberByName(run, attemptOf(task).member))
  const body = [
    section('Goal of the run', run.goal),
    ...(evidence.advice ?? []),
    section('Files attached to the goal', bullets(run.charter?.attachments ?? [])),
    section('Artifacts of the run', describeArtifacts(task, evidence)),
    section('Objective', task.objective),
    section(isCaptains(task) ? 'What the person asks' : 'Description', task.description),
    section('Acceptance', bullets(task.acceptance)),
    section('Constraints that you must meet', bullets(coveredBy(run, task))),
    section('Write these with artifact_write', bullets(task.artifacts?.map((name) => describeOwed(run, name)) ?? [])),
    ...(evidence.planning ?? []),
    section('Scope', writes ? describeScope(task) : isCaptains(task) ? undefined : READ_ONLY),
    section('Checks that are run on your hand-in', bullets(task.verify)),
    section(
      'What failed',
      task.derived?.failedChecks?.map((check) => describeCheck(check, evidence.outputOf(check.id))).join('\n\n'),
    ),
    section('An earlier attempt', earlierWork(task)),
    section('Messages that you were sent', bullets(evidence.mailRead)),
    section('What the person has answered', bullets(answersSoFar(run, task))),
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

/** Whole while the budget lasts, which spares the member a model call to read each. Those that it judges or rewrites come first. */
function describeArtifacts(task: Task, { artifacts = [], outputOf }: Evidence): string {
  const isNear = ({ task: author, name }: RunArtifact): boolean =>
    task.reviews.includes(author) || (task.artifacts?.includes(name) ?? false)
  let room = BRIEFING_BUDGET.artifacts
  const quoted = new Set(
    artifacts
      .toSorted((a, b) => Number(isNear(b)) - Number(isNear(a)))
      .filter(({ length }) => length <= room && (room -= length) >= 0),
  )
  return artifacts
    .map((one) =>
      quoted.has(one)
        ? `<artifact name="${one.name}">\n${outputOf(one.id).trim()}\n</artifact>`
        : `${one.name} is in ${one.file}`,
    )
    .join('\n')
}

function describeOwed(run: Run, name: string): string {
  const sections = run.charter?.artifactRules?.find((rule) => isSameName(rule.name, name))?.sections ?? []
  const needs = sections.map(({ heading, column, covered }) =>
    [
      `It needs a section headed "${heading.join('" or "')}"`,
      column && `with a table that has a column "${column.join('" or "')}"`,
      covered && 'with one list item for each, labelled C1, C2, …',
    ]
      .filter(Boolean)
      .join(', '),
  )
  return [name, ...needs].join('\n')
}

function coveredBy(run: Run, { covers }: Task): string[] {
  const constraints = covers ? constraintsOf(run) : []
  return constraints
    .filter(({ id }) => covers?.some((one) => isSameName(one, id)))
    .map(({ id, text }) => `${id}: ${text}`)
}

/** So that a new attempt or session asks nothing twice. */
function answersSoFar(run: Run, task: Task): string[] {
  return run.gates.flatMap(({ subject, closed }) =>
    subject.kind === 'question' && subject.task === task.id && closed?.answer === 'reply' && closed.note
      ? `${subject.question} → ${closed.note}`
      : [],
  )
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

export function describeScope({ inScope, outOfScope }: Contract): string {
  const allowed =
    inScope.length > 0 ? `Change only: ${inScope.join(', ')}` : 'You may change any file in the repository.'
  return outOfScope.length > 0 ? `${allowed}\nNever change: ${outOfScope.join(', ')}` : allowed
}

function results(run: Run, task: Task): string {
  const share = Math.min(BRIEFING_BUDGET.eachResult, Math.floor(BRIEFING_BUDGET.results / task.dependsOn.length))
  return bullets(
    task.dependsOn.flatMap((id) => {
      const before = taskById(run, id)
      const handIn = acceptedHandIn(before)
      if (before.kind === 'approval') return []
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
  const work = commit ? `commit ${commit.slice(0, 10)}` : (task.artifacts?.join(', ') ?? 'no change')
  const heading = `${task.id}, ${work}: ${task.objective ?? task.title}`
  return [heading, bullets(task.acceptance)].filter(Boolean).join('\n')
}
