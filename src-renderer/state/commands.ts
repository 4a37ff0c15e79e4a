// Something a person can do, described once, so that a button, a menu, the palette and a key all do it alike.
import type { LucideIcon } from 'lucide-react'
import { create } from 'zustand'
import type { MessageKey, MessageParams } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { ShortcutName } from './shortcuts.ts'

export interface Confirmation {
  question: string
  consequence: string
  /** The label of the button that goes ahead. */
  answer: string
  /** The label of the other button, where “Cancel” could be misread. */
  backOut?: string
}

export interface Command {
  /** Names what it acts on too: a command that is under way is not started again. */
  id: string
  label: string
  icon: LucideIcon
  hint?: string
  shortcut?: ShortcutName
  confirmation?: Confirmation
  perform: () => unknown
}

interface Feedback {
  underWay: ReadonlySet<string>
  asking?: Confirmation & { onConfirm: () => void }
  refusal?: Refusal
  /** Worth knowing, and no fault. */
  notice?: { key: MessageKey; params?: MessageParams }
}

/** Held apart from any screen, because the control that asked is often gone by the time there is an outcome. */
export const useFeedback = create<Feedback>(() => ({ underWay: new Set() }))

export function notify(key: MessageKey, params?: MessageParams): void {
  useFeedback.setState({ notice: { key, params } })
}

export function confirmFirst(confirmation: Confirmation | undefined, onConfirm: () => void): void {
  if (confirmation) useFeedback.setState({ asking: { ...confirmation, onConfirm } })
  else onConfirm()
}

export function invoke(command: Command): void {
  confirmFirst(command.confirmation, () => void carryOut(command))
}

async function carryOut({ id, perform }: Command): Promise<void> {
  if (useFeedback.getState().underWay.has(id)) return
  const own = new Set([id])
  useFeedback.setState(({ underWay }) => ({ underWay: underWay.union(own), refusal: undefined, notice: undefined }))
  try {
    await perform()
  } catch (error) {
    useFeedback.setState({ refusal: Refusal.from(error) })
  } finally {
    useFeedback.setState(({ underWay }) => ({ underWay: underWay.difference(own) }))
  }
}
