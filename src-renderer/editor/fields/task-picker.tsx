import { Command } from 'cmdk'
import { Popover } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { ignoreWhileComposing } from '../../components/ime.ts'
import { useText } from '../../text/use-text.ts'
import type { LinkRefusal } from '../state/commands.ts'
import { useEditor } from '../state/store.ts'
import { titleOf } from '../words.ts'

const MOST_SHOWN = 40

interface TaskPickerProps {
  label: string
  /** The tasks that are not worth listing. */
  hidden: readonly string[]
  whyNot: (id: string) => LinkRefusal | undefined
  onPick: (id: string) => void
  /** The button that opens it. */
  children: ReactNode
}

/** Finds a task by its title or id. One that cannot be linked is listed with the reason. */
export function TaskPicker({ children, onPick, ...props }: TaskPickerProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const pick = (id: string): void => {
    setOpen(false)
    onPick(id)
  }
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={props.label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onEscapeKeyDown={ignoreWhileComposing}
          className="floating w-80 p-1"
        >
          <Search {...props} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

function Search({ label, hidden, whyNot, onPick }: Omit<TaskPickerProps, 'children'>): ReactNode {
  const { t } = useText()
  const plan = useEditor((state) => state.plan)
  const [query, setQuery] = useState('')
  const found = plan.tasks
    .filter(
      ({ id, title }) => !hidden.includes(id) && `${title} ${id}`.toLowerCase().includes(query.trim().toLowerCase()),
    )
    .slice(0, MOST_SHOWN)
    .map(({ id }) => ({ id, refusal: whyNot(id) }))
    .toSorted((a, b) => Number(Boolean(a.refusal)) - Number(Boolean(b.refusal)))
  return (
    <Command label={label} shouldFilter={false}>
      <Command.Input
        value={query}
        onValueChange={setQuery}
        placeholder={t('editor.picker.search')}
        className="field mb-1 w-full -outline-offset-1"
      />
      <Command.List label={label} className="max-h-60 overflow-y-auto">
        {found.map(({ id, refusal }) => (
          <Command.Item
            key={id}
            value={id}
            disabled={refusal !== undefined}
            onSelect={() => onPick(id)}
            className="flex cursor-pointer items-baseline justify-between gap-3 rounded-md px-2 py-1 aria-disabled:cursor-default aria-disabled:text-muted aria-selected:bg-hover"
          >
            <span className="truncate">{titleOf(plan, id)}</span>
            <span className="max-w-1/2 shrink-0 truncate text-small text-muted">
              {refusal ? t(`editor.picker.${refusal.reason}`) : id}
            </span>
          </Command.Item>
        ))}
      </Command.List>
      {found.length === 0 && <p className="px-2 py-1 text-muted">{t('editor.picker.none')}</p>}
    </Command>
  )
}
