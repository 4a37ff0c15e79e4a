import type { ConversationMessage } from '#shared/conversation.ts'

/** The id of the task that this user message assigns, if it is an assignment. */
export function assignedTask(text: string): string | undefined {
  return /^Task (\S+): /.exec(text)?.[1]
}

/** A session may serve several tasks in turn, and come back to one. Each stretch starts at its assignment. */
export function taskPart(messages: ConversationMessage[], task: string): ConversationMessage[] {
  let current: string | undefined
  return messages.filter(({ kind, text }) => {
    if (kind === 'user') current = assignedTask(text) ?? current
    return current === task
  })
}
