import type { ReactNode } from 'react'
import type { ConversationMessage } from '#shared/conversation.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { HandInCard } from '../../checks/hand-in-card.tsx'
import { CopyButton } from '../../components/copy-button.tsx'
import { Toggle } from '../../components/disclosure.tsx'
import { Markdown } from '../../components/markdown.tsx'
import { useActivity } from '../../state/live-runs.ts'
import { joinFacts } from '../../text/format.ts'
import { listFormatFor } from '../../text/intl.ts'
import { useText } from '../../text/use-text.ts'
import type { Entry, Step } from './entries.ts'
import { GateMark, NoticeMark, TokenMark } from './marks.tsx'
import type { Owner } from './owner.ts'
import { verbOf } from './tool-use.ts'

interface EntryRowProps {
  owner?: Owner
  entry: Entry
  toggled: boolean
  onToggle: () => void
}

export function EntryRow({ owner, entry, toggled, onToggle }: EntryRowProps): ReactNode {
  const text = useText()
  const { t } = text
  switch (entry.kind) {
    case 'assistant':
      return (
        <Copyable message={entry.message}>
          <Markdown text={entry.message.text} />
        </Copyable>
      )
    case 'notice':
      return <NoticeMark message={entry.message} />
    case 'gate':
      return owner && <GateMark run={owner.run} gate={entry.gate} />
    case 'steps':
      return (
        <div className="flex items-baseline gap-3">
          <Toggle open={toggled} onToggle={onToggle} className="text-muted hover:text-ink">
            <span className="first-letter:uppercase">{summarizeSteps(text, entry.steps)}</span>
          </Toggle>
          <TokenMark messages={entry.steps.map(({ message }) => message)} />
        </div>
      )
    case 'hand-in':
      return owner && <LiveHandIn {...owner} index={entry.index} />
    case 'assignment':
    case 'user': {
      if (!owner)
        return (
          <Copyable message={entry.message}>
            <p className="my-1 rounded-lg border bg-shade px-2.5 py-2 wrap-anywhere whitespace-pre-wrap">
              {entry.message.text}
            </p>
          </Copyable>
        )
      const { task } = owner
      const criteria = task.acceptance.length > 0 && t('conversation.criteria', { count: task.acceptance.length })
      const gist =
        entry.kind === 'assignment' ? joinFacts(criteria, task.inScope.join(', ')) : gistOf(entry.message.text)
      return (
        <div className="rounded-lg border bg-shade">
          <Toggle open={toggled} onToggle={onToggle} className="px-2.5 py-1.5">
            <span className="shrink-0 font-semibold">{t(`conversation.${entry.kind}`)}</span>
            <span className="grow truncate text-muted">{gist}</span>
          </Toggle>
          {toggled && (
            <Copyable message={entry.message}>
              <p className="border-t px-2.5 py-2 text-small whitespace-pre-wrap">{entry.message.text}</p>
            </Copyable>
          )}
        </div>
      )
    }
  }
}

/** The button shows under the pointer, and when the keyboard reaches it. */
function Copyable({ message, children }: { message: ConversationMessage; children: ReactNode }): ReactNode {
  const { t } = useText()
  return (
    <div className="group relative">
      {children}
      <div className="text-right empty:hidden">
        <TokenMark messages={[message]} />
      </div>
      <div className="absolute -top-1 right-0 flex rounded-md border bg-card opacity-0 group-hover:opacity-100 focus-within:opacity-100">
        <CopyButton label={t('conversation.copy')} text={message.text} />
      </div>
    </div>
  )
}

/** A first line that ends in a colon only introduces what was said. */
function gistOf(text: string): string {
  return text.replace(/^.*:\n/, '').slice(0, 200)
}

function LiveHandIn({ run, task, index }: Owner & { index: number }): ReactNode {
  const activity = useActivity(run.id, task.id)
  const handIn = task.attempt?.handIns[index]
  return (
    handIn && (
      <HandInCard run={run.id} handIn={handIn} number={index + 1} isOver={isFinished(task)} activity={activity} />
    )
  )
}

/** As in `read 6 files, wrote 3 files, ran 2 commands`. */
function summarizeSteps({ t, language }: Translator, steps: Step[]): string {
  const calls = steps.filter(({ message }) => message.kind === 'tool-call')
  const hasThought = steps.some(({ message }) => message.kind === 'reasoning')
  if (calls.length === 0) return t(hasThought ? 'conversation.thought' : 'conversation.context')
  const parts = [...Map.groupBy(calls, ({ message }) => verbOf(message))].map(([verb, { length }]) =>
    t(`conversation.did.${verb}`, { count: length }),
  )
  const failures = calls.filter(({ result }) => result?.tool?.failed).length
  const list = listFormatFor(language, 'narrow').format(parts)
  return joinFacts(list, failures > 0 && t('conversation.failures', { count: failures }))
}
