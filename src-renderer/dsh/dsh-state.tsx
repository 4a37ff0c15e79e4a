import type { ReactNode } from 'react'
import type { DshStatus } from '#shared/dsh.ts'
import { Output } from '../components/output.tsx'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'

const INSTALL_COMMANDS = 'npm install -g @deepseek-ai/dsh\ndsh web'

const STATUSES: Record<DshStatus['state'], Status> = {
  absent: 'idle',
  stopped: 'idle',
  running: 'idle',
  connecting: 'active',
  connected: 'good',
}

export function DshState(): ReactNode {
  const { t } = useText()
  const state = useSnapshot(({ dsh }) => dsh.state)
  return (
    <span className="flex items-center gap-1.5 font-medium">
      <StatusIcon status={STATUSES[state]} />
      {t(`ui.dsh.state.${state}`)}
    </span>
  )
}

/** What the state means, and the next step. */
export function DshAdvice(): ReactNode {
  const { t } = useText()
  const { state, canStart, home } = useSnapshot(({ dsh }) => dsh)
  const advice = state === 'stopped' && !canStart ? 'cannotStart' : state
  return (
    <>
      <p className="text-muted">{t(`ui.dsh.advice.${advice}`, { home })}</p>
      {state === 'absent' && <Output text={INSTALL_COMMANDS} className="rounded-md border bg-shade" />}
    </>
  )
}
