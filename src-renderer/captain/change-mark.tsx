import { clsx } from 'clsx'
import { Minus, Pencil, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Difference } from '#shared/plan/merge.ts'
import { useText } from '../text/use-text.ts'

const LOOKS = {
  added: { Icon: Plus, colours: 'border-good bg-good-soft text-good' },
  changed: { Icon: Pencil, colours: 'border-active bg-active-soft text-active' },
  removed: { Icon: Minus, colours: 'border-bad bg-bad-soft text-bad' },
}

export function ChangeMark({ change }: Pick<Difference, 'change'>): ReactNode {
  const { t } = useText()
  const { Icon, colours } = LOOKS[change]
  return (
    <span
      className={clsx(
        'inline-flex shrink-0 items-center gap-1 rounded-full border px-1.5 text-small font-medium',
        colours,
      )}
    >
      <Icon aria-hidden strokeWidth={2.5} className="size-2.5" />
      {t(`captain.diff.${change}`)}
    </span>
  )
}
