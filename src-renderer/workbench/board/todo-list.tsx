import { clsx } from 'clsx'
import { SquareKanban } from 'lucide-react'
import type { ReactNode } from 'react'
import { isOpen, partsOf, type Todo } from '#shared/workbench/todos.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { call } from '../../engine/connection.ts'
import { type Command, invoke } from '../../state/commands.ts'
import { navigate } from '../../state/navigation.ts'
import { updateRecord } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { Due } from './list-parts.tsx'
import { cardLocation } from './places.ts'

interface Shared {
  today: string
  onOpen: (todo: Todo) => void
}

export function TodoList({ todos = [], ...shared }: Shared & { todos?: Todo[] }): ReactNode {
  return (
    <ul>
      {todos.map((todo) => (
        <TodoLine key={todo.id} todo={todo} {...shared} />
      ))}
    </ul>
  )
}

function TodoLine({ todo, today, onOpen }: Shared & { todo: Todo }): ReactNode {
  const { t } = useText()
  const { id, state, card, due, track, day } = todo
  const { title } = partsOf(todo)
  const convert: Command = {
    id: `convert ${id}`,
    label: t(card ? 'board.todo.openCard' : 'board.todo.convert', { title }),
    icon: SquareKanban,
    perform: async () => navigate(cardLocation(await call('convertTodo', { todo: id }))),
  }
  const tick = (): Promise<Todo> => updateRecord('todo', todo, { state: state === 'done' ? 'pending' : 'done' })
  const remark = card
    ? t('board.todo.converted')
    : state !== 'pending' && state !== 'done' && t(`board.todo.state.${state}`)
  return (
    <li data-todo className="flex items-center gap-2">
      <input
        type="checkbox"
        aria-label={t('board.todo.tick', { title })}
        checked={state === 'done'}
        onChange={() => invoke({ ...convert, id: `tick ${id}`, perform: tick })}
        className="size-3.5 shrink-0 accent-active"
      />
      <button
        type="button"
        title={title}
        onClick={() => onOpen(todo)}
        className={clsx(
          'h-7 min-w-0 grow truncate text-left hover:underline',
          !isOpen(todo) && 'text-muted line-through',
        )}
      >
        {title}
      </button>
      <span className="flex shrink-0 items-center gap-2 text-small text-muted">
        {remark}
        <Due due={due ?? (track === 'daily' ? day : undefined)} today={today} isDone={!isOpen(todo)} />
      </span>
      <CommandButton command={convert} isIconOnly />
    </li>
  )
}
