import { Plug, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { useConnectDsh } from '../dsh/use-connect-dsh.ts'
import { DshAdvice, DshState } from '../dsh/dsh-state.tsx'
import { hrefOf } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { HomeCard } from './home-card.tsx'

export function DshCard(): ReactNode {
  const { t } = useText()
  const state = useSnapshot(({ dsh }) => dsh.state)
  const connect = useConnectDsh()
  const action =
    state === 'connected' ? (
      <Button look="primary" icon={Plus} onClick={() => navigate({ screen: 'new' })}>
        {t('ui.newRun.title')}
      </Button>
    ) : (
      <>
        <Button look={state === 'absent' ? 'plain' : 'primary'} busy={connect.busy} onClick={() => connect.start()}>
          {t(connect.label)}
        </Button>
        <a href={hrefOf({ screen: 'settings' })} className="link">
          {t('ui.dsh.setLocation')}
        </a>
      </>
    )
  return (
    <HomeCard icon={Plug} title={t('ui.home.yourDsh')} action={action}>
      <DshState />
      <DshAdvice />
      {state !== 'connected' && <Problems refusal={connect.refusal} />}
    </HomeCard>
  )
}
