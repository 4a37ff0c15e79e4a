import { clsx } from 'clsx'
import { Plus, X } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { IconButton } from '../../components/button.tsx'
import { useText } from '../../text/use-text.ts'
import { type LinkRefusal, setField, whyNotLink } from '../state/commands.ts'
import { useEditor } from '../state/store.ts'
import { titleOf } from '../words.ts'
import type { ControlProps } from './control.ts'
import { TaskPicker } from './task-picker.tsx'

/** The keyboard's way to make and break links. */
export function TasksControl({ site, value = [], attributes }: ControlProps): ReactNode {
  const { t } = useText()
  const adder = useRef<HTMLButtonElement>(null)
  const ids = value as string[]
  const titles = useEditor(useShallow(({ plan }) => ids.map((id) => titleOf(plan, id))))
  const { id, disabled, 'aria-label': field, 'aria-invalid': isInvalid } = attributes
  const label = t('editor.picker.add', { field })
  const whyNot = (from: string): LinkRefusal | undefined => {
    const refusal = whyNotLink({ from, to: site.name })
    // A dependency can still become the subject of a review.
    return refusal?.reason === 'exists' ? undefined : refusal
  }
  const remove = (removed: string): void => {
    adder.current?.focus()
    setField(
      site,
      ids.filter((other) => other !== removed),
    )
  }
  return (
    <div className="flex flex-wrap gap-1">
      {ids.map((other, index) => (
        <span
          key={other}
          title={other}
          className={clsx('flex h-7 min-w-0 items-center rounded-md bg-hover pl-2', disabled && 'pr-2')}
        >
          <span className="truncate">{titles[index]}</span>
          {!disabled && (
            <IconButton
              icon={X}
              label={t('editor.list.remove', { entry: titles[index] ?? other })}
              onClick={() => remove(other)}
            />
          )}
        </span>
      ))}
      {disabled ? (
        ids.length === 0 && <span className="text-muted">{t('editor.value.empty')}</span>
      ) : (
        <TaskPicker
          label={label}
          hidden={[site.name, ...ids]}
          whyNot={whyNot}
          onPick={(picked) => setField(site, [...ids, picked])}
        >
          <button
            ref={adder}
            id={id}
            type="button"
            aria-label={label}
            aria-describedby={attributes['aria-describedby']}
            className={clsx(
              'flex h-7 items-center gap-1 rounded-md border border-dashed px-2 text-muted hover:bg-hover',
              isInvalid ? 'border-bad' : 'border-edge',
            )}
          >
            <Plus aria-hidden />
            {t('editor.picker.addShort')}
          </button>
        </TaskPicker>
      )}
    </div>
  )
}
