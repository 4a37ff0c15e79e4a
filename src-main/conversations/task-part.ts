import type { ConversationMessage } from '#shared/conversation.ts'

/** The id of the task that this user message assigns, if it is an assignment. */
export function assignedTask(text: string): string | undefined {
  return /^Task (\S+): /.exec(text)?.[1]
}

export interface Assignment {
  task: string
  position: number
}

export interface Stretch {
  start: number
  end: number
}

/** `start` is the position of the first message. */
export function assignmentsIn(messages: ConversationMessage[], start: number): Assignment[] {
  return messages.flatMap(({ kind, text }, index) => {
    const task = kind === 'user' && assignedTask(text)
    // A part of a string would keep the whole briefing in memory.
    return task ? { task: structuredClone(task), position: start + index } : []
  })
}

/** A session may serve several tasks in turn, and come back to one. Each stretch starts at its assignment. */
export function stretchesOf(
  { assignments, length }: { assignments: Assignment[]; length: number },
  task?: string,
): Stretch[] {
  if (task === undefined) return [{ start: 0, end: length }]
  return assignments.flatMap((one, index) =>
    one.task === task ? { start: one.position, end: assignments[index + 1]?.position ?? length } : [],
  )
}
