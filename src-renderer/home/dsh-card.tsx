import { Plug, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { TextBox } from '../components/text-box.tsx'
import { useConnectDsh } from '../dsh/use-connect-dsh.ts'
import { DshAdvice, DshState } from '../dsh/dsh-state.tsx'
import { editDraft, useDraft } from '../new-run/draft.ts'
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
      {state === 'connected' ? <FirstWords /> : <Problems refusal={connect.refusal} />}
    </HomeCard>
  )
}

/** The goal of the New run screen, which takes over from here. */
function FirstWords(): ReactNode {
  const { t } = useText()
  const goal = useDraft((draft) => draft.goal)
  return (
    <TextBox
      label={t('goalForm.label')}
      value={goal}
      onText={(text) => editDraft({ source: 'goal', goal: text })}
      onEnter={() => navigate({ screen: 'new' })}
    />
  )
}
