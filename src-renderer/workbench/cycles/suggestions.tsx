// What became of a cycle's lessons and standards.
import { Lightbulb, Scale } from 'lucide-react'
import { createContext, type ReactNode, use } from 'react'
import type { Cycle } from '#shared/workbench/cycles.ts'
import { isPending, textHoldsTitle } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { StatusIcon } from '../../components/status-icon.tsx'
import { hrefOf } from '../../state/location.ts'
import { useText } from '../../text/use-text.ts'

/** Read once for all the cards. */
export const Suggestions = createContext<Stored<'suggestion'>[]>([])

const STATUS = { pending: 'needs', adopted: 'good', rejected: 'dropped' } as const
type Fate = keyof typeof STATUS

/** What a member suggested while it reflected belongs to its cycle. */
function useFates({ proposals, member, run }: Cycle): (Stored<'suggestion'> & { fate: Fate })[] {
  return use(Suggestions)
    .filter(({ id, source }) => (member ? source.run === run : proposals.some(({ suggestion }) => suggestion === id)))
    .map((own) => ({ ...own, fate: isPending(own) ? 'pending' : own.adoptedAt ? 'adopted' : 'rejected' }))
}

export function ProposalList({ cycle }: { cycle: Cycle }): ReactNode {
  const { t } = useText()
  return (
    <ul className="space-y-1 empty:hidden">
      {useFates(cycle).map(({ id, entry, fate }) => {
        const kind = entry.type === 'memory' ? 'lesson' : 'standard'
        const Icon = kind === 'lesson' ? Lightbulb : Scale
        const state = t(`cycles.act.state.${fate}`)
        return (
          <li key={id} className="rounded-lg bg-shade px-2.5 py-2">
            <p className="flex items-center gap-1.5 text-small text-muted">
              <Icon aria-hidden className="size-3" />
              <span className="grow">{t(`cycles.act.${kind}`)}</span>
              <StatusIcon status={STATUS[fate]} className="size-3" />
              {fate === 'pending' ? (
                <a href={hrefOf({ screen: 'inbox', gate: id })} className="text-needs underline underline-offset-2">
                  {state}
                </a>
              ) : (
                state
              )}
            </p>
            {!textHoldsTitle(entry) && cycle.member && <p className="font-medium">{entry.title}</p>}
            <p className="line-clamp-6 whitespace-pre-wrap">{entry.text}</p>
          </li>
        )
      })}
    </ul>
  )
}

export function ProposalTally({ cycle }: { cycle: Cycle }): ReactNode {
  const { t } = useText()
  const byFate = Object.groupBy(useFates(cycle), ({ fate }) => fate)
  return (
    <p className="flex flex-wrap gap-x-3 empty:hidden">
      {(['pending', 'adopted'] as const).map(
        (fate) =>
          byFate[fate] && (
            <span key={fate} className="flex items-center gap-1">
              <StatusIcon status={STATUS[fate]} className="size-3" />
              {t(fate === 'pending' ? 'cycles.act.waiting' : 'cycles.act.adopted', { count: byFate[fate].length })}
            </span>
          ),
      )}
    </p>
  )
}
