// The runs that other team plugins left in the known workspaces.
import { Users } from 'lucide-react'
import { type ReactNode, useCallback } from 'react'
import { Refusal } from '#shared/problem.ts'
import { EmptyState, Page, Section } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { usePolled } from '../state/use-polled.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { useText } from '../text/use-text.ts'
import { MirroredRunCard } from './mirrored-run-card.tsx'

export default function MirrorScreen(): ReactNode {
  const { t } = useText()
  const workspace = useChosenWorkspace()?.path
  const { value, refusal } = usePolled(useCallback(() => call('getMirrors', { workspace }), [workspace]))
  return (
    <Page title={t('mirror.screen.title')} lead={t('mirror.screen.lead')}>
      <Problems refusal={refusal} />
      {value?.length === 0 && (
        <EmptyState icon={Users} title={t('mirror.screen.none')} hint={t('mirror.screen.noneHint')} />
      )}
      {value?.map(({ path, runs, problems }) => (
        <Section key={path} title={path}>
          {problems.length > 0 && (
            <Problems
              refusal={
                new Refusal(
                  'failure',
                  problems.map((message) => ({ message })),
                )
              }
            />
          )}
          <div className="space-y-3">
            {runs.map((run) => (
              <MirroredRunCard key={run.folder} workspace={path} run={run} />
            ))}
          </div>
        </Section>
      ))}
    </Page>
  )
}
