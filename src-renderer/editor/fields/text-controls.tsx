import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { nameOf } from '#shared/plan/fields.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { IconButton } from '../../components/button.tsx'
import { isComposing } from '../../components/ime.ts'
import { useText } from '../../text/use-text.ts'
import { rename, setField, typeInto } from '../state/commands.ts'
import { editor } from '../state/store.ts'
import type { ControlProps } from './control.ts'

const USUAL_ROLES = ['engineer', 'backend', 'frontend', 'architect', 'tester', 'docs', 'reviewer', 'sec', 'auditor']
const GROWING = 'block max-h-60 resize-none py-1.25 field-sizing-content'

export function LineControl({ site, value = '', attributes }: ControlProps): ReactNode {
  return (
    <input
      {...attributes}
      autoComplete="off"
      value={value as string}
      onChange={({ target }) => typeInto(site, target.value)}
    />
  )
}

export function TextControl({ site, value = '', attributes }: ControlProps): ReactNode {
  return (
    <textarea
      {...attributes}
      value={value as string}
      onChange={({ target }) => typeInto(site, target.value)}
      className={clsx(attributes.className, GROWING)}
    />
  )
}

export function RoleControl({ site, value = '', attributes }: ControlProps): ReactNode {
  const list = useId()
  return (
    <>
      <input
        {...attributes}
        list={list}
        value={value as string}
        onChange={({ target }) => typeInto(site, target.value)}
      />
      <datalist id={list}>
        {USUAL_ROLES.map((role) => (
          <option key={role}>{role}</option>
        ))}
      </datalist>
    </>
  )
}

/** Others refer to it, so it changes on Enter or on leaving, and never to a name that is empty or taken. */
export function NameControl({ site, attributes }: ControlProps): ReactNode {
  const { t } = useText()
  const [edit, setEdit] = useState<{ of: string; typed: string }>()
  const typed = edit?.of === site.name ? edit.typed : site.name
  const wanted = typed.trim()
  const isTaken = (name: string): boolean => name !== site.name && name.toLowerCase() === wanted.toLowerCase()
  const objection =
    wanted === site.name || site.part === 'plan'
      ? undefined
      : wanted === ''
        ? t('editor.name.empty')
        : editor().plan[site.part].map(nameOf).some(isTaken) && t('editor.name.taken', { name: wanted })
  const commit = (): void => {
    if (!objection && wanted !== site.name) rename(site, wanted)
    setEdit(undefined)
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event.nativeEvent) || typed === site.name) return
    if (event.key === 'Enter' && !objection) commit()
    if (event.key === 'Escape') setEdit(undefined)
    if (event.key === 'Enter' || event.key === 'Escape') event.preventDefault()
  }
  return (
    <div className="relative">
      <input
        {...attributes}
        aria-invalid={Boolean(objection) || attributes['aria-invalid']}
        data-uncommitted={typed !== site.name || undefined}
        value={typed}
        maxLength={PLAN_LIMITS.nameLength}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => setEdit({ of: site.name, typed: target.value })}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
      {objection && (
        <p role="alert" className="floating absolute top-full mt-1 w-max max-w-40 px-2 py-1 text-small text-bad">
          {objection}
        </p>
      )}
    </div>
  )
}

/** A box for each entry, since a command may have several lines, and an empty one at the end for the next. */
export function ListControl({ site, type, value = [], attributes }: ControlProps): ReactNode {
  const { t } = useText()
  const list = useRef<HTMLUListElement>(null)
  const entries = value as string[]
  const rows = entries.at(-1) === '' || (attributes.disabled && entries.length > 0) ? entries : [...entries, '']
  const moveTo = (index: number, changed: string[]): void => {
    flushSync(() => setField(site, changed))
    const boxes = [...(list.current?.querySelectorAll('textarea') ?? [])]
    const box = boxes[index] ?? boxes.at(-1)
    box?.focus()
    box?.setSelectionRange(box.value.length, box.value.length)
  }
  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    if (isComposing(event.nativeEvent) || event.shiftKey || event.ctrlKey || event.metaKey) return
    const isEmpty = rows[index] === ''
    if (event.key === 'Enter') {
      event.preventDefault()
      if (!isEmpty) moveTo(index + 1, rows[index + 1] === '' ? entries : entries.toSpliced(index + 1, 0, ''))
    } else if (event.key === 'Backspace' && isEmpty && index > 0) {
      event.preventDefault()
      moveTo(index - 1, entries.toSpliced(index, 1))
    }
  }
  return (
    <ul ref={list} className="space-y-1">
      {rows.map((entry, index) => (
        <li key={index} className="relative">
          <textarea
            {...attributes}
            id={index === 0 ? attributes.id : undefined}
            aria-label={`${attributes['aria-label']} ${index + 1}`}
            placeholder={index === 0 ? attributes.placeholder : t('editor.list.another')}
            value={entry}
            spellCheck={type !== 'code'}
            onChange={({ target }) => typeInto(site, entries.toSpliced(index, 1, target.value))}
            onKeyDown={(event) => onKeyDown(event, index)}
            className={clsx(attributes.className, GROWING, 'pr-8', type === 'code' && 'font-mono text-code/5')}
          />
          {entry !== '' && !attributes.disabled && (
            <IconButton
              icon={X}
              label={t('editor.list.remove', { entry })}
              className="absolute top-0.5 right-0.5"
              onClick={() => moveTo(index, entries.toSpliced(index, 1))}
            />
          )}
        </li>
      ))}
    </ul>
  )
}
