import type { ReactNode } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Skipped } from '#shared/conversation.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import type { IndexState } from '#shared/sessions.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** Otherwise the list would jump whenever a few sessions are at work together. */
const FEWEST_TO_MENTION = 20

/** `dsh`: its home may be another one now. */
export const changesIndex = ({ type }: Change): boolean => type === 'sessions' || type === 'dsh'

export function skippedFacts({ t }: Translator, skipped: Skipped): string[] {
  const kinds = (['damaged', 'unknown'] as const).filter((kind) => skipped[kind] > 0)
  return kinds.map((kind) => t(`sessions.${kind}`, { count: skipped[kind] }))
}

export function IndexStatus({ pending, faulty, ...skipped }: IndexState): ReactNode {
  const text = useText()
  const { t } = text
  return (
    <output className="block px-2.5 pb-1 text-small text-muted empty:hidden">
      {joinFacts(
        pending >= FEWEST_TO_MENTION && t('sessions.indexing', { count: pending }),
        faulty > 0 && t('sessions.faulty', { count: faulty }),
        ...skippedFacts(text, skipped),
      )}
    </output>
  )
}
