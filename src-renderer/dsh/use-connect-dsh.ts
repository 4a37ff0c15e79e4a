// The one step that brings the user's DSH from where it stands to connected.
import type { MessageKey } from '#shared/i18n/message.ts'
import { call } from '../engine/connection.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { type Action, useAction } from '../state/use-action.ts'

export function useConnectDsh(): Action<[]> & { label: MessageKey } {
  const dsh = useSnapshot((snapshot) => snapshot.dsh)
  const start = dsh.state === 'stopped' && dsh.canStart
  const action = useAction(() => call('connectDsh', { start }))
  const busy = action.busy || dsh.state === 'connecting'
  return { ...action, busy, label: busy ? 'ui.dsh.connecting' : start ? 'ui.dsh.start' : 'ui.dsh.connect' }
}
