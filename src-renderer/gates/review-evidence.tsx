import type { ReactNode } from 'react'
import { taskById } from '#shared/run/lookup.ts'
import { roundsOf } from '#shared/run/rounds.ts'
import type { Run } from '#shared/run/run.ts'
import { Section } from '../components/layout.tsx'
import { FindingList, RoundList } from '../rounds/round-list.tsx'
import { useTally } from '../rounds/use-tally.ts'
import { useText } from '../text/use-text.ts'

/** What is still wrong comes first, since the answer turns on it. How it came to that is beside or below. */
export function ReviewEvidence({ run, task }: { run: Run; task: string }): ReactNode {
  const { t } = useText()
  const rounds = roundsOf(run, taskById(run, task))
  const tally = useTally(rounds)
  return (
    <div className="flex flex-wrap gap-x-8 gap-y-3 rounded-md border bg-card px-2.5 py-2 *:min-w-0 *:flex-1 *:basis-80">
      <Section title={t('ui.rounds.open')}>
        <FindingList findings={rounds.at(-1)?.findings ?? []} />
      </Section>
      <div className="[&_h3]:first-letter:uppercase">
        <Section title={tally}>
          <RoundList run={run} rounds={rounds} omitsOpen />
        </Section>
      </div>
    </div>
  )
}
