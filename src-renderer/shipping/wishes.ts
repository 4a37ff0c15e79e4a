// Between what the delivery form holds and the wishes that the engine takes.
import { type DeliveryChoices, type DeliveryWishes, SQUASHED } from '#shared/run/delivery.ts'

export const DESTINATIONS = ['base', 'branch', 'push', 'pullRequest'] as const
export type Destination = (typeof DESTINATIONS)[number]

export interface DeliveryForm {
  destination: Destination
  branch: string
  remote: string
  squash: boolean
  /** Only those that were typed in, by commit or `SQUASHED`. */
  messages: Record<string, string>
}

export function destinationOf({ branch, push }: DeliveryWishes): Destination {
  if (push) return push.pullRequest ? 'pullRequest' : 'push'
  return branch === undefined ? 'base' : 'branch'
}

export function formOf(wishes: DeliveryWishes, { remotes }: DeliveryChoices): DeliveryForm {
  return {
    destination: destinationOf(wishes),
    branch: wishes.branch ?? '',
    remote: [wishes.push?.remote, 'origin'].find((name) => name && remotes.includes(name)) ?? remotes[0] ?? '',
    squash: wishes.squash ?? false,
    messages: wishes.messages ?? {},
  }
}

/** The commits that would be made, each with the message that it has unless a person changes it. */
export function commitsOf({ squash }: DeliveryForm, choices: DeliveryChoices): DeliveryChoices['commits'] {
  return squash ? [{ commit: SQUASHED, message: choices.squashedMessage }] : choices.commits
}

/** Holds only what differs from the default, since any message makes the engine write the commits anew. */
export function wishesOf(form: DeliveryForm, choices: DeliveryChoices): DeliveryWishes {
  const { destination, remote, squash } = form
  const branch = form.branch.trim()
  const changed = commitsOf(form, choices).flatMap(({ commit, message }) => {
    const typed = form.messages[commit]?.trim()
    return typed && typed !== message.trim() ? [[commit, typed] as const] : []
  })
  return {
    ...(squash && { squash }),
    ...(changed.length > 0 && { messages: Object.fromEntries(changed) }),
    ...(destination !== 'base' && branch !== '' && { branch }),
    ...(destination === 'push' && { push: { remote } }),
    ...(destination === 'pullRequest' && { push: { remote, pullRequest: true } }),
  }
}

export function whyUnavailable(destination: Destination, choices: DeliveryChoices): 'noRemote' | 'noGh' | undefined {
  if (destination === 'base' || destination === 'branch') return undefined
  if (choices.remotes.length === 0) return 'noRemote'
  return destination === 'pullRequest' && !choices.hasGh ? 'noGh' : undefined
}
