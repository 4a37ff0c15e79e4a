import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Refusal } from '#shared/problem.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Page } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { SetupCard } from '../setup/setup-card.tsx'
import { useAction } from '../state/use-action.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { useText } from '../text/use-text.ts'
import { useDraft } from './draft.ts'
import { PlanChoice } from './plan-choice.tsx'
import { RepositoryChoice } from './repository-choice.tsx'
import { type Start, start } from './start.ts'

const CURED_BY_INITIALIZING: ReadonlySet<string> = new Set(['repository.none', 'repository.empty'])

function needsInitializing(refusal: Refusal): boolean {
  return refusal.problems.some(({ message }) => CURED_BY_INITIALIZING.has(message.key))
}

export function NewRunScreen(): ReactNode {
  const { t } = useText()
  const draft = useDraft()
  const workspace = useChosenWorkspace()
  const repository = draft.repository ?? workspace?.path ?? ''
  const isWritten = draft.source === 'file' || draft.source === 'text'
  const [next, setNext] = useState<Start['next']>('stage')
  const staging = useAction((how: Start) => {
    setNext(how.next)
    return start(repository, draft, how)
  })
  const isComplete = repository.trim() !== '' && (draft.source === 'blank' || draft[draft.source].trim() !== '')

  const end = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (staging.refusal) end.current?.scrollIntoView({ block: 'nearest' })
  }, [staging.refusal])

  return (
    <Page title={t('ui.newRun.title')} lead={t('ui.newRun.lead')}>
      <Form className="space-y-6" onSubmit={() => staging.start({ next: isWritten ? 'stage' : 'edit' })}>
        {/* An offer to commit one folder must not outlive the choice of another. */}
        <RepositoryChoice path={repository} onChange={staging.dismiss} />
        <SetupCard key={repository.trim()} workspace={repository.trim()} />
        <PlanChoice repository={repository} />
        <div ref={end} className="scroll-mb-8 space-y-4">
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
          <div className="flex items-center gap-3">
            <Button type="submit" look="primary" disabled={!isComplete} busy={staging.busy}>
              {t(isWritten ? 'ui.newRun.submit' : 'editor.start.open')}
            </Button>
            {isWritten && (
              <Button disabled={!isComplete || staging.busy} onClick={() => staging.start({ next: 'edit' })}>
                {t('editor.start.open')}
              </Button>
            )}
            <p className="text-muted">
              {t(
                isComplete
                  ? 'ui.newRun.submitHint'
                  : draft.source === 'blank'
                    ? 'editor.start.chooseRepository'
                    : 'ui.newRun.incomplete',
              )}
            </p>
          </div>
        </div>
      </Form>
    </Page>
  )
}
