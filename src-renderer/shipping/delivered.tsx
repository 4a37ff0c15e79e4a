import { GitPullRequest, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/layout.tsx'
import { editDraft } from '../new-run/draft.ts'
import { deliveryTarget } from '../run/delivery.ts'
import { navigate } from '../state/navigation.ts'
import { shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

export function Delivered({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const { commit = run.head, branch = run.base.branch, pullRequest = '' } = run.delivered ?? {}
  const startNext = (): void => {
    if (run.dsh === 'user') editDraft({ repository: run.workspace })
    navigate({ screen: run.dsh === 'user' ? 'new' : 'home' })
  }
  const action = (
    <Button icon={run.dsh === 'user' ? Plus : undefined} onClick={startNext}>
      {t(run.dsh === 'user' ? 'ui.run.next' : 'ui.demo.next')}
    </Button>
  )
  const facts = { base: run.base.branch, commit: shortCommit(commit), workspace: run.workspace }
  return (
    <Banner status="good" title={t('ui.delivery.done', { base: deliveryTarget(run) })} action={action}>
      {t(branch === run.base.branch ? 'ui.run.delivered' : 'ui.ship.deliveredAside', facts)}
      {/^https?:\/\//.test(pullRequest) && (
        <a
          href={pullRequest}
          target="_blank"
          rel="noopener noreferrer"
          className="link flex w-fit items-center gap-1.5"
        >
          <GitPullRequest aria-hidden />
          <span className="wrap-anywhere">{t('ui.ship.pullRequest', { address: pullRequest })}</span>
        </a>
      )}
    </Banner>
  )
}
