import { type ReactNode, useEffect, useRef } from 'react'
import type { Refusal } from '#shared/problem.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Page } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { useAction } from '../state/use-action.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { useText } from '../text/use-text.ts'
import { clearDraft, type Draft, useDraft } from './draft.ts'
import { PlanChoice } from './plan-choice.tsx'
import { RepositoryChoice } from './repository-choice.tsx'

const CURED_BY_INITIALIZING: ReadonlySet<string> = new Set(['repository.none', 'repository.empty'])

function needsInitializing(refusal: Refusal): boolean {
  return refusal.problems.some(({ message }) => CURED_BY_INITIALIZING.has(message.key))
}

/** A relative path is read from the repository, since the engine's own folder means nothing to a person. */
function locate(file: string, repository: string): string {
  return /^([\\/~]|[A-Za-z]:)/.test(file) ? file : `${repository}/${file}`
}

async function stage(repository: string, draft: Draft, initialize: boolean): Promise<void> {
  const { path } = await call('addWorkspace', { path: repository.trim(), initialize })
  const plan = draft.source === 'file' ? { file: locate(draft.file.trim(), path) } : { text: draft.text }
  const { id } = await call('stageRun', { workspace: path, plan })
  navigate({ screen: 'run', run: id })
  clearDraft()
}

export function NewRunScreen(): ReactNode {
  const { t } = useText()
  const draft = useDraft()
  const workspace = useChosenWorkspace()
  const repository = draft.repository ?? workspace?.path ?? ''
  const staging = useAction((initialize: boolean) => stage(repository, draft, initialize))
  const isComplete = repository.trim() !== '' && draft[draft.source].trim() !== ''

  const end = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (staging.refusal) end.current?.scrollIntoView({ block: 'nearest' })
  }, [staging.refusal])

  return (
    <Page title={t('ui.newRun.title')} lead={t('ui.newRun.lead')}>
      <Form className="space-y-6" onSubmit={() => staging.start(false)}>
        {/* An offer to commit one folder must not outlive the choice of another. */}
        <RepositoryChoice path={repository} onChange={staging.dismiss} />
        <PlanChoice repository={repository} />
        <div ref={end} className="scroll-mb-8 space-y-4">
          {staging.refusal && (
            <Problems refusal={staging.refusal}>
              {needsInitializing(staging.refusal) && (
                <div className="flex items-center gap-3 pl-5.5">
                  <p className="grow text-muted">{t('ui.newRun.initializeHint')}</p>
                  <Button onClick={() => staging.start(true)}>{t('ui.newRun.initialize')}</Button>
                </div>
              )}
            </Problems>
          )}
          <div className="flex items-center gap-3">
            <Button type="submit" look="primary" disabled={!isComplete} busy={staging.busy}>
              {t('ui.newRun.submit')}
            </Button>
            <p className="text-muted">{t(isComplete ? 'ui.newRun.submitHint' : 'ui.newRun.incomplete')}</p>
          </div>
        </div>
      </Form>
    </Page>
  )
}
