// One system notification for each gate that opens out of sight. A finished run is one of them: its delivery.
import { Bell } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { create } from 'zustand'
import type { Translator } from '#shared/i18n/translate.ts'
import { type Gate, gateReason } from '#shared/run/gate.ts'
import type { RunSummary } from '#shared/run/progress.ts'
import { showGate } from '../gates/show-gate.ts'
import type { Command } from '../state/commands.ts'
import { useLocation } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { oldestFirst } from './open-gates.ts'

/** Browsers on phones may have no notifications at all. */
function currentPermission(): NotificationPermission {
  return 'Notification' in window ? Notification.permission : 'denied'
}

export const useNotificationPermission = create<NotificationPermission>(currentPermission)

export function enableNotificationsCommand({ t }: Translator): Command {
  return {
    id: 'notifications',
    label: t('ui.inbox.notify'),
    icon: Bell,
    perform: async () => useNotificationPermission.setState(await Notification.requestPermission(), true),
  }
}

export function useGateNotifications(): void {
  const text = useText()
  const runs = useSnapshot((snapshot) => snapshot.runs)
  /** By gate id. The gates that were open when the page loaded raise nothing. */
  const raised = useRef<Map<string, Notification | undefined>>(undefined)
  useEffect(() => {
    const before = raised.current
    const now = new Map<string, Notification | undefined>()
    for (const { summary, gate } of oldestFirst(runs))
      now.set(gate.id, !before || before.has(gate.id) ? before?.get(gate.id) : notify(text, summary, gate))
    for (const [gate, notification] of before ?? []) if (!now.has(gate)) notification?.close()
    raised.current = now
  }, [runs, text])
}

function isInSight(run: string, gate: Gate): boolean {
  const here = useLocation.getState()
  const isShown = here.screen === 'inbox' || (here.screen === 'run' && here.run === run)
  // A plan that opens while the window is in use was staged from it, and is about to be shown.
  return document.hasFocus() && (isShown || gate.subject.kind === 'plan')
}

function notify({ t, say }: Translator, run: RunSummary, gate: Gate): Notification | undefined {
  if (currentPermission() !== 'granted' || isInSight(run.id, gate)) return undefined
  // The tag makes one notification of those that several windows raise.
  const notification = new Notification(joinFacts(t(`ui.gate.title.${gate.subject.kind}`), run.goal), {
    body: say(gateReason(run, gate)),
    tag: gate.id,
  })
  notification.addEventListener('click', () => {
    window.focus()
    showGate(gate.id)
  })
  return notification
}
