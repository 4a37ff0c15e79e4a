import { Trash2, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { IconButton } from '../../components/button.tsx'
import { CommandButton } from '../../components/command-controls.tsx'
import { Problems } from '../../components/problems.tsx'
import type { Command } from '../../state/commands.ts'
import { deleteRecord } from '../../state/records.ts'
import { useShortcut } from '../../state/shortcuts.ts'
import { useText } from '../../text/use-text.ts'
import { CardForm } from './card-form.tsx'
import { CardRun } from './card-run.tsx'
import { CardFacts } from './card-tile.tsx'
import { useBoard } from './use-board.ts'

export function CardPanel({ id, today, onClose }: { id: string; today: string; onClose: () => void }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useBoard('getCard', { card: id })
  const detail = refusal?.kind === 'input' ? undefined : value
  const panel = useRef<HTMLElement>(null)
  useEffect(() => panel.current?.focus({ preventScroll: true }), [])
  const close = (): void => {
    document.querySelector<HTMLElement>(`[data-card="${CSS.escape(id)}"] a`)?.focus()
    onClose()
  }
  useShortcut('closePanel', close)

  const title = detail?.card.title ?? t('board.tab.card')
  const remove: Command | undefined = detail && {
    id: `delete ${id}`,
    label: t('board.delete.label'),
    icon: Trash2,
    confirmation: {
      question: t('board.delete.question', { title }),
      consequence: t('board.delete.consequence'),
      answer: t('board.delete.label'),
    },
    perform: () => deleteRecord('card', detail.card).then(onClose),
  }
  const run = detail?.card.doer === 'agents' && detail.row.column !== 'waiting' ? detail.card.run : undefined
  return (
    <aside ref={panel} tabIndex={-1} aria-label={title} className="flex h-full flex-col outline-none">
      <header className="space-y-1 px-4 pt-3 pb-2">
        <div className="flex items-start">
          <h2 className="line-clamp-2 min-w-0 grow text-title font-semibold">{title}</h2>
          {remove && (!run || detail?.row.column === 'done') && <CommandButton command={remove} isIconOnly />}
          <IconButton icon={X} label={t('ui.panel.close')} className="-mr-2" onClick={close} />
        </div>
        {detail && <CardFacts row={detail.row} today={today} />}
        <Problems refusal={refusal} />
      </header>
      {detail && (run ? <CardRun key={run} id={run} detail={detail} /> : <CardForm detail={detail} />)}
    </aside>
  )
}
