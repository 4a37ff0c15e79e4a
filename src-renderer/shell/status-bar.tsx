import type { ReactNode } from 'react'
import type { Snapshot } from '#shared/api/api.ts'
import { ProblemToast } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { DshState } from '../dsh/dsh-state.tsx'
import { useConnectDsh } from '../dsh/use-connect-dsh.ts'
import { useConnection } from '../engine/connection.ts'
import { hrefOf } from '../state/location.ts'
import { isDshConnected, useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { DeepDiveButton } from '../workbench/deep-dive/deep-dive.tsx'
import { openOverlay } from './overlay.ts'

function countWorking(snapshot: Snapshot): number {
  return snapshot.runs
    .filter((run) => run.state !== 'paused' && isDshConnected(snapshot, run.dsh))
    .reduce((sum, run) => sum + run.working, 0)
}

export function StatusBar(): ReactNode {
  const { t } = useText()
  const isOffline = useConnection(({ fault }) => fault !== undefined)
  const demoStep = useSnapshot(({ demo }) => demo.step)
  const working = useSnapshot(countWorking)
  const version = useSnapshot((snapshot) => snapshot.version)
  return (
    <footer
      data-pane
      tabIndex={-1}
      className="flex h-7 shrink-0 items-center gap-5 overflow-hidden border-t bg-shade px-4 text-small whitespace-nowrap text-muted"
    >
      {isOffline ? (
        <span className="flex items-center gap-1.5">
          <StatusIcon status="unknown" />
          {t('ui.status.unknown')}
        </span>
      ) : (
        <>
          {demoStep !== 'idle' && (
            <span className="flex items-center gap-1.5 font-medium">
              <StatusIcon status={demoStep === 'running' ? 'good' : 'active'} />
              {t(`ui.status.demo.${demoStep}`)}
            </span>
          )}
          <span className="flex items-center gap-2">
            <DshState />
            <DshMend />
          </span>
          {working > 0 && <span>{t('ui.status.working', { count: working })}</span>}
        </>
      )}
      <button type="button" className="ml-auto hover:text-ink max-md:hidden" onClick={() => openOverlay('help')}>
        {t('ui.shortcuts.does.help')}
      </button>
      <DeepDiveButton />
      <span className="max-md:hidden">{version}</span>
    </footer>
  )
}

function DshMend(): ReactNode {
  const { t } = useText()
  const { state, canStart } = useSnapshot(({ dsh }) => dsh)
  const connect = useConnectDsh()
  const isOneClick = state === 'running' || (state === 'stopped' && canStart)
  if (state === 'connected' || connect.busy) return null
  return (
    <>
      {isOneClick ? (
        <button type="button" className="link" onClick={() => connect.start()}>
          {t(state === 'running' ? 'ui.status.connect' : 'ui.status.start')}
        </button>
      ) : (
        <a href={hrefOf({ screen: 'home' })} className="link">
          {t('ui.status.setUp')}
        </a>
      )}
      <ProblemToast refusal={connect.refusal} onDismiss={connect.dismiss} />
    </>
  )
}
