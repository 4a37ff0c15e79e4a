import { clsx } from 'clsx'
import { GripVertical, Trash2 } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import type { Message } from '#shared/i18n/message.ts'
import { IconButton } from '../components/button.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { useText } from '../text/use-text.ts'

interface OrderedListProps<Item> {
  label: string
  items: Item[]
  /** Such as "Rule 2". */
  nameOf: (number: number) => string
  /** What is wrong with each item. */
  flags: Message[][]
  /** The number of the item to draw attention to. */
  marked?: number
  onChange: (items: Item[]) => void
  children: (item: Item, name: string, update: (changes: Partial<Item>) => void) => ReactNode
}

/** Numbered rows that move by their handles, with the pointer or the arrow keys. */
export function OrderedList<Item>(props: OrderedListProps<Item>): ReactNode {
  const { label, items, nameOf, flags, marked, onChange, children } = props
  const { t, say } = useText()
  const handles = useRef<(HTMLElement | null)[]>([])
  const [drag, setDrag] = useState<{ from: number; to: number }>()

  const move = (from: number, to: number): void => {
    if (to === from || to < 0 || to >= items.length) return
    onChange(items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1)))
    handles.current[to]?.focus()
  }
  const moveByKey = (event: KeyboardEvent, from: number): void => {
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: items.length - 1 }[event.key]
    if (to === undefined) return
    event.preventDefault()
    move(from, to)
  }
  const remove = (index: number): void => {
    onChange(items.toSpliced(index, 1))
    // The next row comes under this button, where a second Enter would remove it too.
    handles.current[Math.min(index, items.length - 2)]?.focus()
  }

  if (items.length === 0) return null
  return (
    <ol aria-label={label} className="-mx-2">
      {items.map((item, index) => {
        const name = nameOf(index + 1)
        return (
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the handle has the keys
          <li
            key={index}
            aria-current={marked === index + 1 || undefined}
            onDragOver={(event) => {
              if (!drag) return
              event.preventDefault()
              if (drag.to !== index) setDrag({ ...drag, to: index })
            }}
            onDrop={(event) => {
              if (!drag) return
              event.preventDefault()
              move(drag.from, index)
            }}
            className={clsx(
              'flex items-start gap-1.5 border-y-2 border-transparent px-1 py-1 aria-[current]:rounded-lg aria-[current]:bg-active-soft',
              drag?.from === index && 'opacity-50',
              drag?.to === index && drag.from > index && 'border-t-active',
              drag?.to === index && drag.from < index && 'border-b-active',
            )}
          >
            <span
              draggable
              onDragStart={({ dataTransfer }) => {
                dataTransfer.effectAllowed = 'move'
                setDrag({ from: index, to: index })
              }}
              onDragEnd={() => setDrag(undefined)}
            >
              <button
                ref={(handle) => void (handles.current[index] = handle)}
                type="button"
                aria-label={t('models.order.move', { name })}
                title={t('models.order.hint')}
                onKeyDown={(event) => moveByKey(event, index)}
                className="flex h-8 min-w-10 cursor-grab items-center rounded-md pr-1 text-small text-muted tabular-nums hover:bg-hover"
              >
                <GripVertical aria-hidden />
                {index + 1}
              </button>
            </span>
            <div className="min-w-0 grow space-y-1">
              {children(item, name, (changes) => onChange(items.with(index, { ...item, ...changes })))}
              {flags[index]?.map((flag) => (
                <p key={flag.key} className="flex gap-1.5 text-small wrap-anywhere">
                  <StatusIcon status="needs" className="mt-0.5" />
                  {say(flag)}
                </p>
              ))}
            </div>
            <IconButton
              icon={Trash2}
              label={t('models.order.remove', { name })}
              onClick={() => remove(index)}
              className="mt-0.5"
            />
          </li>
        )
      })}
    </ol>
  )
}
