// One system notification for each gate that opens out of sight. A finished run is one of them: its delivery.
import { Bell } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { create } from 'zustand'
import type { Translator } from '#shared/i18n/translate.ts'
import { gateReason } from '#shared/run/gate.ts'
import { showGate } from '../gates/show-gate.ts'
import type { Command } from '../state/commands.ts'
import { useLocation } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { type InboxItem, useInbox } from './open-gates.ts'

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

/** A component of its own, since every change to a run redraws it. */
export function GateNotifications(): null {
  const text = useText()
  const items = useInbox()
  /** By gate id. The gates that were open when the page loaded raise nothing. */
  const raised = useRef<Map<string, Notification | undefined>>(undefined)
  useEffect(() => {
    if (!items) return
    const before = raised.current
    const now = new Map<string, Notification | undefined>()
    for (const item of items)
      now.set(item.id, !before || before.has(item.id) ? before?.get(item.id) : notify(text, item))
    for (const [gate, notification] of before ?? []) if (!now.has(gate)) notification?.close()
    raised.current = now
  }, [items, text])
  return null
}

function isInSight(item: InboxItem): boolean {
  const here = useLocation.getState()
  if (!document.hasFocus()) return false
  if (here.screen === 'inbox') return true
  if ('suggestion' in item) return here.screen === 'cycles' && item.suggestion.source.cycle !== undefined
  // A plan that opens while the window is in use was staged from it, and is about to be shown.
  return (here.screen === 'run' && here.run === item.summary.id) || item.gate.subject.kind === 'plan'
}

function notify({ t, say }: Translator, item: InboxItem): Notification | undefined {
  if (currentPermission() !== 'granted' || isInSight(item)) return undefined
  const [title, body] =
    'suggestion' in item
      ? [joinFacts(t('library.suggestion.title'), item.suggestion.entry.title), item.suggestion.reason]
      : [
          joinFacts(t(`ui.gate.title.${item.gate.subject.kind}`), item.summary.goal),
          say(gateReason(item.summary, item.gate)),
        ]
  // The tag makes one notification of those that several windows raise.
  const notification = new Notification(title, { body, tag: item.id })
  notification.addEventListener('click', () => {
    window.focus()
    showGate(item.id)
  })
  return notification
}
