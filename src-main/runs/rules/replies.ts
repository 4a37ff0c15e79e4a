// What a member is told after its assignment: the verdict on a hand-in, and the words that start a later turn.
import { createTranslator } from '#shared/i18n/translate.ts'
import { required } from '#shared/run/lookup.ts'
import type { Attempt, Check, Cue, HandIn, PathFault } from '#shared/run/run.ts'
import type { Finding } from '#shared/run/submission.ts'
import { bullets } from './prose.ts'

const OUTPUT_SHOWN = { head: 1500, tail: 4500 }
const PATHS_SHOWN = 30

export const PATH_FAULTS: Record<PathFault['fault'], string> = {
  'out-of-scope': "is outside the task's scope",
  secret: 'is a secret file, and those never land',
  'nested-repository': "is a submodule, or a git repository's own data",
  ignored: 'is ignored by git, so nothing in it can land. Hand in again if that is meant',
  'unreadable-name': 'has a name that is not UTF-8',
  'conflict-markers': 'still has conflict markers',
}

export function describeCheck({ command, exitCode, timedOut, ms }: Check, output: string): string {
  const ending = timedOut
    ? `timed out after ${Math.round(ms / 1000)} s`
    : exitCode === null
      ? 'was killed'
      : `exited with ${exitCode}`
  const { head, tail } = OUTPUT_SHOWN
  const shown = output.length > head + tail ? `${output.slice(0, head)}\n[…]\n${output.slice(-tail)}` : output
  return `\`${command}\` ${ending}:\n${shown.toWellFormed().trimEnd() || '(no output)'}`
}

export function describeFinding({ id, severity, problem, requiredFix, file, line }: Finding): string {
  const place = file === undefined ? undefined : [file, line].filter(Boolean).join(':')
  return `[${[id, severity, place].filter(Boolean).join(', ')}] ${problem} → ${requiredFix}`
}

function listed(lines: readonly string[]): string {
  const more = lines.length > PATHS_SHOWN ? [`and ${lines.length - PATHS_SHOWN} more`] : []
  return bullets([...lines.slice(0, PATHS_SHOWN), ...more])
}

/** Empty unless the hand-in was refused. */
export function describeObjection({ objection, checks, work }: HandIn, outputOf: (check: string) => string): string {
  switch (objection?.kind) {
    case undefined:
      return ''
    case 'paths': {
      const faults = listed(objection.faults.map(({ path, fault }) => `${path} ${PATH_FAULTS[fault]}`))
      return `Refused, and nothing landed:\n${faults}\nMend these and hand in again. task_restore undoes your changes to a path.`
    }
    case 'check': {
      const check = required(
        checks.find(({ id }) => id === objection.check),
        'the failed check',
      )
      return `Refused. With your work merged onto the team's, which your files now show, ${describeCheck(check, outputOf(check.id))}\n\n${objection.failsOnBase ? 'It also fails on the base commit, without your work. If making it pass is not your task, hand in with outcome "blocked". Otherwise mend' : 'Mend'} it and hand in again.`
    }
    case 'rules': {
      const { say } = createTranslator('en')
      const faults = objection.problems.map(
        ({ message, place }) => `- ${place ? `${place.path}: ` : ''}${say(message)}`,
      )
      return `Refused:\n${faults.join('\n')}\nMend all of these and hand in again.`
    }
    case 'person':
      return `A person looked at your work and sent it back. ${objection.note ?? 'They gave no reason: go through the contract again.'}`
    case 'mail':
      return 'Not landed yet: there is news for you, which follows. Act on it and hand in again.'
    case 'conflict':
      return (
        `Not landed yet, through no fault of yours: other work has landed that conflicts with yours in\n${listed(objection.paths)}\n` +
        'Your files now hold both, with conflict markers: theirs first, yours second. Keep what both meant, remove the markers and hand in again. ' +
        `A binary file has no markers and now holds their version alone, and a file that one side deleted holds the other's. Yours are in commit ${work?.commit.slice(0, 10)}.`
      )
  }
}

export const LANE_LOST =
  'Your working directory was lost, and has been made again without your changes. Make them again.'

const CUES: Record<Cue['kind'], string> = {
  assignment: '',
  verdict: '',
  fallback: 'The model provider was unavailable. Carry on.',
  handover:
    'You take over from a session whose context filled up. Its work is in your files: look at `git status` and `git diff`, then carry on.',
  answer: 'A person has answered you.',
  reminder:
    'You stopped without handing in. Finish the task and hand it in. If you cannot, call task_submit with outcome "blocked".',
  interrupted:
    'You were interrupted. Your last command may or may not have run, so look at your files before you repeat it. Then carry on.',
  backoff: 'The model provider was unavailable for a while. Carry on.',
  retry:
    'A person has looked at the task and asks you to go on. If a command of yours was cut short, it may or may not have run.',
}

/** `isReopened`: the session was lost from memory, so the member may not have seen how its last step ended. */
export function describeCue(
  { cue, handIns }: Attempt,
  isReopened: boolean,
  outputOf: (check: string) => string,
): string {
  const last = handIns.at(-1)
  const isFromPerson = cue.kind === 'retry' || cue.kind === 'answer'
  const kind = isReopened && !isFromPerson && cue.kind !== 'handover' ? 'interrupted' : cue.kind
  const objection =
    last && ['interrupted', 'handover', 'retry', 'verdict'].includes(kind) ? describeObjection(last, outputOf) : ''
  const words = isFromPerson ? (cue.note ?? (kind === 'answer' ? 'Use your own judgement.' : '')) : ''
  const note = words && `They say: ${words}`
  return (
    [CUES[kind], note, objection && `About your last hand-in: ${objection}`].filter(Boolean).join('\n\n') || 'Carry on.'
  )
}
