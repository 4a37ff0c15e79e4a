// A suggestion is a gate: it looks like one, and answers to the same keys.
import { clsx } from 'clsx'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { isPending, type Proposed, textHoldsTitle } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { KeyBadge } from '../../gates/key-badge.tsx'
import { useSettling } from '../../gates/use-settling.ts'
import { navigate } from '../../state/navigation.ts'
import { ownsKeyboard, useShortcut } from '../../state/shortcuts.ts'
import { useAction } from '../../state/use-action.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { EntryFields } from './entry-fields.tsx'
import { useScopes } from './scopes.tsx'
import { placeOf } from './suggestion-source.tsx'
import { useUnsavedEntry } from './use-unsaved-entry.ts'

interface SuggestionCardProps {
  suggestion: Stored<'suggestion'>
  /** Takes the keyboard when this becomes true, unless the person is busy with it. */
  takesFocus?: boolean
  onFocus?: () => void
}

export function SuggestionCard(props: SuggestionCardProps): ReactNode {
  const { t } = useText()
  const { suggestion } = props
  if (isPending(suggestion)) return <PendingCard {...props} />
  const isAdopted = suggestion.adoptedAt !== undefined
  const outcome = t(isAdopted ? 'library.suggestion.adopted' : 'library.suggestion.rejected')
  return (
    <section aria-label={`${outcome}: ${suggestion.entry.title}`} className="rounded-lg border px-3 py-2.5">
      <p className="flex items-center gap-1.5 font-semibold">
        {isAdopted && <StatusIcon status="good" />} {outcome}
      </p>
      <Gist entry={suggestion.entry} />
    </section>
  )
}

function PendingCard({ suggestion, takesFocus, onFocus }: SuggestionCardProps): ReactNode {
  const { t } = useText()
  const { id, entry, reason, namesake } = suggestion
  const card = useRef<HTMLElement>(null)
  const { isSettling, prolong } = useSettling()
  const [edits, setEdits] = useUnsavedEntry(id)
  const [hasAskedToEdit, setAskedToEdit] = useState(false)
  const answer = useAction(async (adopts: boolean) => {
    await (adopts ? call('adoptSuggestion', { id, edits: edits ?? {} }) : call('rejectSuggestion', { id }))
    setEdits(undefined)
  })
  const toggleEditing = (): void => {
    answer.dismiss()
    setAskedToEdit(true)
    setEdits(edits ? undefined : entry)
  }
  const choices = [
    { label: t('library.suggestion.adopt'), act: () => answer.start(true) },
    { label: t(edits ? 'library.suggestion.undo' : 'library.suggestion.edit'), act: toggleEditing },
    { label: t('library.suggestion.reject'), act: () => answer.start(false) },
  ]
  const choose = (index: number): void => (isSettling ? prolong() : answer.busy ? undefined : choices[index]?.act())
  useShortcut('answer', ({ key }) => choose(Number(key) - 1), card)
  useShortcut('openGate', () => navigate(placeOf(suggestion)), card)
  useEffect(() => {
    if (takesFocus && !ownsKeyboard(document.activeElement) && !card.current?.matches(':focus-within'))
      card.current?.focus()
  }, [takesFocus])

  return (
    <section
      ref={card}
      tabIndex={-1}
      data-gate={id}
      aria-label={`${t('library.suggestion.title')}: ${entry.title}`}
      onFocusCapture={onFocus}
      onKeyDownCapture={({ key }) => isSettling && key.length === 1 && prolong()}
      className="group/gate scroll-my-10 space-y-2 rounded-lg border border-needs-line bg-needs-soft px-3 py-2.5 outline-none focus-within:border-needs focus-within:ring-1 focus-within:ring-needs"
    >
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="flex grow items-center gap-1.5 font-semibold text-needs">
          <StatusIcon status="needs" /> {t('library.suggestion.title')}
        </h2>
        {choices.map(({ label }, index) => (
          <Button
            key={index}
            look={index === 0 ? 'primary' : 'plain'}
            aria-disabled={isSettling || answer.busy}
            aria-keyshortcuts={String(index + 1)}
            onClick={() => choose(index)}
            className={clsx('relative', isSettling && 'cursor-default!')}
          >
            {label}
            <KeyBadge number={index + 1} />
          </Button>
        ))}
      </div>
      <div className="space-y-2 pl-5">
        <Problems refusal={answer.refusal} />
        {edits ? (
          <EntryFields
            value={edits}
            takesFocus={hasAskedToEdit}
            onChange={(changes) => setEdits({ ...edits, ...changes })}
          />
        ) : (
          <Gist entry={entry} />
        )}
        {namesake && <p className="font-medium">{t('library.suggestion.namesake', { text: namesake })}</p>}
        {reason && <p className="whitespace-pre-wrap text-muted">{t('library.suggestion.reason', { reason })}</p>}
      </div>
    </section>
  )
}

/** As plain text and in full, since what a person adopts must be what they saw. */
function Gist({ entry: { type, title, text, scope, layer, description } }: { entry: Proposed }): ReactNode {
  const { t } = useText()
  const { nameOf } = useScopes()
  return (
    <div>
      <p className="text-small text-muted">
        {joinFacts(t(`library.type.${type}`), type === 'memory' && t(`library.layer.${layer}`), nameOf(scope))}
      </p>
      {!textHoldsTitle({ title, text }) && <p className="font-semibold">{title}</p>}
      {description && <p>{description}</p>}
      <p className="whitespace-pre-wrap">{text}</p>
    </div>
  )
}
