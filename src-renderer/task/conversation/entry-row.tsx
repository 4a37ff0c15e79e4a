import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Translator } from '#shared/i18n/translate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Task } from '#shared/run/run.ts'
import { HandInCard } from '../../checks/hand-in-card.tsx'
import { Toggle } from '../../components/disclosure.tsx'
import { Markdown } from '../../components/markdown.tsx'
import { useActivity } from '../../state/live-runs.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import type { Entry, Step } from './entries.ts'
import { verbOf } from './tool-use.ts'

/** The task that a conversation is about. A session that is not ours has none. */
export interface Owner {
  run: string
  task: Task
}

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
      return <Markdown text={entry.text} />
    case 'notice':
      return (
        <p className="flex gap-1.5 text-small text-muted">
          <Info aria-hidden className="mt-px" />
          <span className="min-w-0 whitespace-pre-wrap">{entry.text}</span>
        </p>
      )
    case 'steps':
      return (
        <Toggle open={toggled} onToggle={onToggle} className="text-muted hover:text-ink">
          <span className="first-letter:uppercase">{summarizeSteps(text, entry.steps)}</span>
        </Toggle>
      )
    case 'hand-in':
      return owner && <LiveHandIn {...owner} index={entry.index} />
    case 'assignment':
    case 'user': {
      if (!owner)
        return (
          <p className="my-1 rounded-lg border bg-shade px-2.5 py-2 wrap-anywhere whitespace-pre-wrap">{entry.text}</p>
        )
      const { task } = owner
      const criteria = task.acceptance.length > 0 && t('conversation.criteria', { count: task.acceptance.length })
      const gist = entry.kind === 'assignment' ? joinFacts(criteria, task.inScope.join(', ')) : gistOf(entry.text)
      return (
        <div className="rounded-lg border bg-shade">
          <Toggle open={toggled} onToggle={onToggle} className="px-2.5 py-1.5">
            <span className="shrink-0 font-semibold">{t(`conversation.${entry.kind}`)}</span>
            <span className="grow truncate text-muted">{gist}</span>
          </Toggle>
          {toggled && <p className="border-t px-2.5 py-2 text-small whitespace-pre-wrap">{entry.text}</p>}
        </div>
      )
    }
  }
}

/** A first line that ends in a colon only introduces what was said. */
function gistOf(text: string): string {
  return text.replace(/^.*:\n/, '').slice(0, 200)
}

function LiveHandIn({ run, task, index }: Owner & { index: number }): ReactNode {
  const activity = useActivity(run, task.id)
  const handIn = task.attempt?.handIns[index]
  return (
    handIn && <HandInCard run={run} handIn={handIn} number={index + 1} isOver={isFinished(task)} activity={activity} />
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
  const list = new Intl.ListFormat(language, { style: 'narrow' }).format(parts)
  return joinFacts(list, failures > 0 && t('conversation.failures', { count: failures }))
}
