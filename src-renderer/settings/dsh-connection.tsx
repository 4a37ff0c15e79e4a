import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { Confirm } from '../components/confirm.tsx'
import { Problems } from '../components/problems.tsx'
import { DshAdvice, DshState } from '../dsh/dsh-state.tsx'
import { useConnectDsh } from '../dsh/use-connect-dsh.ts'
import { call } from '../engine/connection.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

export function DshConnection(): ReactNode {
  const { t } = useText()
  const { state, bridgeInstalled, version, url, home } = useSnapshot(({ dsh }) => dsh)
  const connect = useConnectDsh()
  const disconnect = useAction(() => call('disconnectDsh', {}))
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-2">
        <div className="min-w-0 grow">
          <DshState />
          <p className="text-small text-muted">{joinFacts(version, url, home)}</p>
        </div>
        {bridgeInstalled && (
          <Confirm
            question={t('ui.dsh.disconnectQuestion')}
            consequence={t('ui.dsh.disconnectConsequence')}
            answer={t('ui.dsh.disconnect')}
            onConfirm={disconnect.start}
          >
            <Button busy={disconnect.busy}>{t('ui.dsh.disconnect')}</Button>
          </Confirm>
        )}
        {state !== 'connected' && (
          <Button look="primary" busy={connect.busy} onClick={() => connect.start()}>
            {t(connect.label)}
          </Button>
        )}
      </div>
      {state !== 'connected' && (
        <>
          <DshAdvice />
          <Problems refusal={connect.refusal} />
        </>
      )}
      <Problems refusal={disconnect.refusal} />
    </div>
  )
}
