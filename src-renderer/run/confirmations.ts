// What is said before something is ended: what else ends with it, and what is kept.
import type { Translator } from '#shared/i18n/translate.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import { endedBy } from '#shared/run/controls.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Confirmation } from '../state/commands.ts'

export function confirmDiscard({ t }: Translator, run: Run): Confirmation {
  const branches = { base: run.base.branch, branch: run.branch }
  return {
    question: t('ui.discard.question'),
    consequence: t(run.phase === 'staged' ? 'ui.discard.staged' : 'ui.discard.started', branches),
    answer: t('answer.discard'),
  }
}

export function confirmEnding(text: Translator, run: Run, task: Task, action: 'skip' | 'cancel'): Confirmation {
  // With no plan yet, the captain's task is all that the run has.
  if (plannedTasks(run).length === 0) return confirmDiscard(text, run)
  const { t } = text
  const [, ...alsoEnded] = endedBy(run, task, action)
  const goingOn = run.tasks.filter(
    (other) => other.state === 'pending' && other.dependsOn.includes(task.id) && !alsoEnded.includes(other),
  )
  const sentences = [
    alsoEnded.length > 0 ? t('ui.control.alsoEnds', { tasks: titlesOf(alsoEnded) }) : t('ui.control.nothingElseEnds'),
    goingOn.length > 0 && t('ui.control.goOnWithout', { tasks: titlesOf(goingOn) }),
    t(task.attempt ? 'ui.control.workIsKept' : 'ui.control.canComeBack'),
  ]
  return {
    question: t(`ui.control.${action}.question`, { task: task.title }),
    consequence: sentences.filter(Boolean).join('\n'),
    answer: t(`ui.control.${action}.label`),
    backOut: t('ui.control.keep'),
  }
}

/** Nothing to ask where there is no attempt under way to give up. */
export function confirmRestart({ t }: Translator, { title, attempt, state }: Task): Confirmation | undefined {
  if (!attempt || state === 'cancelled') return undefined
  return {
    question: t('ui.control.restart.question', { task: title }),
    consequence: t('ui.control.restart.consequence', { member: attempt.member }),
    answer: t('ui.control.restart.label'),
  }
}

function titlesOf(tasks: readonly Task[]): string[] {
  return tasks.map(({ title }) => `“${title}”`)
}
