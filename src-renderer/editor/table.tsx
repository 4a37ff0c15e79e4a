// Tasks or members as rows to edit in place. Only the rows in view are drawn.
import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { PanelRightOpen, Trash2, TriangleAlert } from 'lucide-react'
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { type Field, type FieldKey, fieldsOf, type ListName, nameOf } from '#shared/plan/fields.ts'
import { IconButton } from '../components/button.tsx'
import { isComposing } from '../components/ime.ts'
import { useText } from '../text/use-text.ts'
import { FieldCell } from './fields/field-cell.tsx'
import { goTo } from './state/attention.ts'
import { faultsAt } from './state/checking.ts'
import { removeMember, removeTasks } from './state/commands.ts'
import { isLocked } from './state/locks.ts'
import { editor, useEditor } from './state/store.ts'
import { faultText } from './words.ts'

const ROW_HEIGHT = 37
const BUTTON_COLUMN = 40

function columnsOf(part: ListName): [FieldKey, Field][] {
  return fieldsOf(part).filter(([, { column }]) => column)
}

export function PlanTable({ part }: { part: ListName }): ReactNode {
  const { t } = useText()
  const scroller = useRef<HTMLDivElement>(null)
  const names = useEditor(useShallow(({ plan }) => plan[part].map(nameOf)))
  const spotlight = useEditor((state) => state.spotlight)
  // oxlint-disable-next-line react/incompatible-library
  const rows = useVirtualizer({
    count: names.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  })
  useEffect(() => {
    const index = editor().plan.tasks.findIndex(({ id }) => id === spotlight?.tasks[0])
    if (part === 'tasks' && index >= 0) rows.scrollToIndex(index)
  }, [part, rows, spotlight])

  const columns = columnsOf(part)
  const shown = rows.getVirtualItems()
  const width = columns.reduce((sum, [, { column = 0 }]) => sum + column, 2 * BUTTON_COLUMN)
  return (
    <div ref={scroller} className="relative min-h-0 grow scroll-pt-10 overflow-auto">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions */}
      <table
        aria-label={t(`editor.view.${part}`)}
        aria-rowcount={names.length + 1}
        onKeyDown={stepOnEnter}
        className="w-full table-fixed border-separate border-spacing-0"
        style={{ minWidth: width }}
      >
        <thead className="sticky top-0 z-10 bg-shade text-left text-small text-muted">
          <tr className="*:border-b" style={{ height: ROW_HEIGHT }}>
            <th style={{ width: BUTTON_COLUMN }}>
              <span className="sr-only">{t('editor.table.details')}</span>
            </th>
            {columns.map(([key, { column, type }]) => (
              <th
                key={key}
                className="px-2.25 font-semibold"
                style={{ width: type === 'line' || type === 'text' ? undefined : column }}
              >
                {t(`editor.field.${key}`)}
              </th>
            ))}
            <th style={{ width: BUTTON_COLUMN }}>
              <span className="sr-only">{t('editor.remove')}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: (shown[0]?.start ?? ROW_HEIGHT) - ROW_HEIGHT }} />
          {/* Keyed by place, so that a row keeps the keyboard when it is renamed. */}
          {shown.map(({ index }) => (
            <Row key={index} part={part} name={names[index] ?? ''} index={index} />
          ))}
          <tr aria-hidden style={{ height: rows.getTotalSize() - (shown.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
      {names.length === 0 && (
        <p className="p-4 text-muted">{t(`editor.fault.${part === 'tasks' ? 'noTasks' : 'noMembers'}`)}</p>
      )}
    </div>
  )
}

/** As in a spreadsheet: Enter goes down the column, and with Shift up. */
function stepOnEnter({ key, shiftKey, target, nativeEvent, defaultPrevented }: KeyboardEvent): void {
  if (key !== 'Enter' || defaultPrevented || isComposing(nativeEvent) || !(target instanceof HTMLInputElement)) return
  const cell = target.closest('td')
  const row = shiftKey ? cell?.parentElement?.previousElementSibling : cell?.parentElement?.nextElementSibling
  row?.children[cell?.cellIndex ?? 0]?.querySelector('input')?.focus()
}

const Row = memo(function Row({ part, name, index }: { part: ListName; name: string; index: number }): ReactNode {
  const text = useText()
  const { t } = text
  const site = { part, name }
  const isSelected = useEditor(({ selection }) =>
    part === 'tasks' ? selection.tasks.has(name) : selection.member === name,
  )
  const mustStay = useEditor(({ run }) => isLocked(run, site))
  const faults = useEditor(({ findings }) =>
    faultsAt(findings.faults, site)
      .map((fault) => faultText(text, fault))
      .join('\n'),
  )
  return (
    <tr
      aria-rowindex={index + 2}
      className={clsx(
        '*:border-b *:px-0.5 **:[[type=checkbox]]:ml-1.75',
        isSelected ? 'bg-active-soft' : 'hover:bg-shade',
      )}
      style={{ height: ROW_HEIGHT }}
    >
      <td className="text-center">
        <IconButton
          icon={faults ? TriangleAlert : PanelRightOpen}
          label={`${t('editor.table.open', { name })}\n${faults}`.trim()}
          className={clsx('align-middle', faults && 'text-bad!')}
          onClick={() => goTo({ ...site, key: faultsAt(editor().findings.faults, site)[0]?.key })}
        />
      </td>
      {columnsOf(part).map(([key, { type }]) => (
        <td key={key}>
          <FieldCell site={{ ...site, key }} type={type} />
        </td>
      ))}
      <td>
        <IconButton
          icon={Trash2}
          label={t('editor.list.remove', { entry: name })}
          disabled={mustStay}
          className="align-middle"
          onClick={() => (part === 'tasks' ? removeTasks(new Set([name])) : removeMember(name))}
        />
      </td>
    </tr>
  )
})
