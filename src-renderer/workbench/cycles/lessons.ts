// What went wrong in a run, in words, and the lesson that each thing suggests.
import type { Translator } from '#shared/i18n/translate.ts'
import { type Cycle, CYCLE_LIMITS } from '#shared/workbench/cycles.ts'
import type { RefusalFacts, RunFacts } from '#shared/workbench/run-facts.ts'

export interface Mistake {
  key: string
  what: string
  lesson: string
}

export function describeRefusal({ t }: Translator, { objection, command = '' }: RefusalFacts): string {
  if (objection.kind === 'check') return t('cycles.objection.check', { command })
  if (objection.kind === 'paths')
    return t('cycles.objection.paths', { paths: objection.faults.map(({ path }) => path) })
  if (objection.kind !== 'person') return t('cycles.objection.rules')
  return objection.note ? t('cycles.objection.person', { note: objection.note }) : t('cycles.objection.personSilent')
}

function lessonOf({ t }: Translator, { objection, command = '' }: RefusalFacts): string | undefined {
  if (objection.kind === 'check') return t('cycles.lesson.check', { command })
  if (objection.kind === 'paths') return t('cycles.lesson.paths')
  return objection.kind === 'person' ? objection.note : undefined
}

/** One for each lesson that the cycle has yet to propose. */
export function mistakesIn(text: Translator, { proposals }: Cycle, { findings, refusals }: RunFacts): Mistake[] {
  const all = [
    ...findings.map(({ key, finding: { problem, requiredFix: fix } }) => ({
      key,
      what: problem,
      lesson: text.t('cycles.lesson.finding', { problem, fix }),
    })),
    ...refusals.map((refusal) => ({
      key: refusal.key,
      what: `${refusal.task.title}: ${describeRefusal(text, refusal)}`,
      lesson: lessonOf(text, refusal) ?? '',
    })),
  ]
  return all
    .filter(({ lesson }, index) => lesson && all.findIndex((other) => other.lesson === lesson) === index)
    .filter(({ key }) => !proposals.some(({ fact }) => fact === key))
    .map((mistake) => ({ ...mistake, lesson: mistake.lesson.slice(0, CYCLE_LIMITS.proposal) }))
}
