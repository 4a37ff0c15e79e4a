// The one editor: for an entry of any type, a new one, and a suggestion.
import { type ReactNode, useEffect, useRef } from 'react'
import { ENTRY_TYPES, isRecalledOnly, LIBRARY_BUDGET, MEMORY_LAYERS, type Proposed } from '#shared/workbench/library.ts'
import { ChoiceField, LineField, TextField } from '../../components/fields.tsx'
import { Tick } from '../../components/tick.tsx'
import { useText } from '../../text/use-text.ts'
import { ScopeChoice } from './scopes.tsx'

const PRIORITIES = [
  ['1', 'high'],
  ['0', 'normal'],
  ['-1', 'low'],
] as const

export const mentionOf = (title: string): string => `[[${title.trim() || '…'}]]`

function reachOf(entry: Proposed): Proposed['type'] | 'recalled' | 'tooLong' {
  if (isRecalledOnly(entry)) return 'recalled'
  const budgets = {
    rule: LIBRARY_BUDGET.rules,
    memory: LIBRARY_BUDGET.memory,
    prompt: LIBRARY_BUDGET.quoted,
    skill: Infinity,
    workflow: Infinity,
  }
  return entry.text.length >= budgets[entry.type] ? 'tooLong' : entry.type
}

interface EntryFieldsProps {
  value: Proposed
  onChange: (changes: Partial<Proposed>) => void
  takesFocus?: boolean
}

export function EntryFields({ value, onChange, takesFocus }: EntryFieldsProps): ReactNode {
  const { t } = useText()
  const { type } = value
  const title = useRef<HTMLInputElement>(null)
  useEffect(() => (takesFocus ? title.current?.focus() : undefined), [takesFocus])
  const line = (field: 'title' | 'description', label: string): ReactNode => (
    <LineField
      label={label}
      ref={field === 'title' ? title : undefined}
      value={value[field]}
      onText={(text) => onChange({ [field]: text })}
    />
  )
  const blanks = { mention: mentionOf(value.title), date: '{{date}}', time: '{{time}}' }
  return (
    <div className="space-y-3">
      {line('title', t(type === 'skill' ? 'library.field.name' : 'library.field.title'))}
      <div className="flex flex-wrap gap-3 *:grow">
        <ChoiceField
          label={t('library.field.type')}
          value={type}
          options={ENTRY_TYPES.map((one) => [one, t(`library.type.${one}`)])}
          onChange={(chosen) => onChange({ type: chosen })}
        />
        {type === 'memory' && (
          <ChoiceField
            label={t('library.field.layer')}
            value={value.layer}
            options={MEMORY_LAYERS.map((one) => [one, t(`library.layer.${one}`)])}
            onChange={(layer) => onChange({ layer })}
          />
        )}
        <ScopeChoice value={value.scope} onChange={(scope) => onChange({ scope })} />
        <ChoiceField
          label={t('library.field.priority')}
          title={t('library.field.priorityHint')}
          value={String(value.priority)}
          options={PRIORITIES.map(([level, name]) => [level, t(`library.priority.${name}`)])}
          onChange={(level) => onChange({ priority: Number(level) })}
        />
      </div>
      {(type === 'skill' || type === 'workflow') && line('description', t('library.field.description'))}
      <TextField
        label={t('library.field.text')}
        hint={t(`library.reach.${reachOf(value)}`, blanks)}
        className="min-h-28!"
        value={value.text}
        onText={(text) => onChange({ text })}
      />
      {type === 'prompt' && (
        <Tick checked={value.isStanding} onTick={(isStanding) => onChange({ isStanding })}>
          {t('library.field.isStanding')}
        </Tick>
      )}
    </div>
  )
}
