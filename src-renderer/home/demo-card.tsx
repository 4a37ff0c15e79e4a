import { FlaskConical } from 'lucide-react'
import { Progress } from 'radix-ui'
import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { startDemo, useDemoStart } from '../dsh/demo.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { HomeCard } from './home-card.tsx'

export function DemoCard(): ReactNode {
  const { t } = useText()
  const demo = useSnapshot((snapshot) => snapshot.demo)
  const isOnlyWay = useSnapshot(({ dsh }) => dsh.state === 'absent')
  const { busy, refusal } = useDemoStart()
  const action = (
    <Button look={isOnlyWay ? 'primary' : 'plain'} busy={busy} onClick={() => void startDemo()}>
      {t('ui.demo.try')}
    </Button>
  )
  return (
    <HomeCard icon={FlaskConical} title={t('ui.demo.title')} action={action}>
      <p className="font-medium">{t('ui.demo.promise')}</p>
      <p className="text-muted">{t('ui.demo.text')}</p>
      {demo.step === 'installing' && <InstallProgress packages={demo.packages} total={demo.total} />}
      {demo.step === 'starting' && <output>{t('ui.demo.starting')}</output>}
      <Problems refusal={refusal} />
    </HomeCard>
  )
}

function InstallProgress({ packages, total }: { packages: number; total: number }): ReactNode {
  const { t } = useText()
  const percent = Math.min(100, Math.round((100 * packages) / Math.max(1, total)))
  return (
    <div className="space-y-1.5">
      <p className="tabular-nums">{t('ui.demo.installing', { packages, total })}</p>
      <Progress.Root value={percent} aria-label={t('ui.demo.progress')} className="h-1.5 rounded-full bg-hover">
        <Progress.Indicator
          className="h-full rounded-full bg-active transition-[width]"
          style={{ width: `${percent}%` }}
        />
      </Progress.Root>
    </div>
  )
}
