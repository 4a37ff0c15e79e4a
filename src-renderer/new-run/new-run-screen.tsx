import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { MessageKey } from '#shared/i18n/message.ts'
import type { Refusal } from '#shared/problem.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Keys } from '../components/keys.tsx'
import { Page } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { SetupCard } from '../setup/setup-card.tsx'
import { useShortcut } from '../state/shortcuts.ts'
import { useAction } from '../state/use-action.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { useText } from '../text/use-text.ts'
import { useAttachments } from './attachments.ts'
import { type Draft, useDraft } from './draft.ts'
import { PlanChoice } from './plan-choice.tsx'
import { RepositoryChoice } from './repository-choice.tsx'
import { type Start, start } from './start.ts'

const CURED_BY_INITIALIZING: ReadonlySet<string> = new Set(['repository.none', 'repository.empty'])

function needsInitializing(refusal: Refusal): boolean {
  return refusal.problems.some(({ message }) => CURED_BY_INITIALIZING.has(message.key))
}

interface Way extends Record<'submit' | 'ready' | 'incomplete', MessageKey> {
  first: Start['next']
}

const WRITTEN: Way = {
  first: 'stage',
  submit: 'ui.newRun.submit',
  ready: 'ui.newRun.submitHint',
  incomplete: 'ui.newRun.incomplete',
}
const DRAWN: Way = { ...WRITTEN, first: 'edit', submit: 'editor.start.open' }
const WAYS: Record<Draft['source'], Way> = {
  goal: { first: 'stage', submit: 'goalForm.submit', ready: 'goalForm.ready', incomplete: 'goalForm.incomplete' },
  blank: { ...DRAWN, incomplete: 'editor.start.chooseRepository' },
  file: WRITTEN,
  text: WRITTEN,
  run: DRAWN,
}

export function NewRunScreen(): ReactNode {
  const { t } = useText()
  const draft = useDraft()
  const workspace = useChosenWorkspace()
  const repository = draft.repository ?? workspace?.path ?? ''
  const { submit, ready, incomplete, first } = WAYS[draft.source]
  const [next, setNext] = useState<Start['next']>('stage')
  const staging = useAction((how: Start) => {
    setNext(how.next)
    return start(repository, draft, how)
  })
  const hasRepository = repository.trim() !== ''
  const isComplete = hasRepository && (draft.source === 'blank' || draft[draft.source].trim() !== '')
  // The editor starts from the goal alone, and would drop a team, a template and attached files.
  const hasFiles = useAttachments(({ files }) => files.length > 0)
  const offersEditor =
    draft.source === 'goal' ? (draft.team ?? draft.template) === undefined && !hasFiles : first === 'stage'
  const send = (): void => {
    if (isComplete && !staging.busy) staging.start({ next: first })
  }
  useShortcut('submitPlan', send)

  const end = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (staging.refusal) end.current?.scrollIntoView({ block: 'nearest' })
  }, [staging.refusal])

  return (
    <Page title={t('ui.newRun.title')} lead={t('goalForm.lead')}>
      <Form className="space-y-6" onSubmit={send}>
        {/* An offer to commit one folder must not outlive the choice of another. */}
        <RepositoryChoice path={repository} onChange={staging.dismiss} />
        <SetupCard key={repository.trim()} workspace={repository.trim()} />
        <PlanChoice repository={repository} />
        <div ref={end} className="mb-2 scroll-mb-20 empty:hidden">
          {staging.refusal && (
            <Problems refusal={staging.refusal}>
              {needsInitializing(staging.refusal) && (
                <div className="flex items-center gap-3 pl-5.5">
                  <p className="grow text-muted">{t('ui.newRun.initializeHint')}</p>
                  <Button onClick={() => staging.start({ next, initialize: true })}>{t('ui.newRun.initialize')}</Button>
                </div>
              )}
            </Problems>
          )}
        </div>
        <div className="sticky bottom-0 -mx-1 flex flex-wrap items-center gap-3 border-t bg-page px-1 py-3">
          <Button type="submit" look="primary" disabled={!isComplete} busy={staging.busy}>
            {t(submit)}
          </Button>
          {offersEditor && (
            <Button
              disabled={!(draft.source === 'goal' ? hasRepository : isComplete) || staging.busy}
              onClick={() => staging.start({ next: 'edit' })}
            >
              {t('editor.start.open')}
            </Button>
          )}
          <p className="grow text-muted">{t(isComplete ? ready : incomplete)}</p>
          {isComplete && <Keys shortcut="submitPlan" />}
        </div>
      </Form>
    </Page>
  )
}
