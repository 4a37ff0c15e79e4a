import type { Round } from '#shared/run/rounds.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { countRepaired } from './folds.ts'

/** As in `round 2 of 3 · 1 finding repaired`. */
export function useTally(rounds: Round[]): string {
  const { t } = useText()
  const mostRounds = useSnapshot(({ settings }) => settings.mostRounds)
  const [number, repaired] = [rounds.length, countRepaired(rounds)]
  return joinFacts(
    // A person may grant rounds beyond the limit.
    number > mostRounds ? t('ui.task.round', { number }) : t('ui.rounds.ofMost', { number, most: mostRounds }),
    repaired > 0 && t('ui.rounds.repaired', { count: repaired }),
  )
}
