// What every call of our own tools begins with.
import * as z from 'zod'
import type { ToolCall } from '#shared/bridge-protocol.ts'
import { pendingHandIn } from '#shared/run/lookup.ts'
import type { AttemptStep } from '../step.ts'

export const NOT_RUNNING = 'Your task is not running: it has ended, or waits for a person. Stop here.'

export function isAtWork(step: AttemptStep | undefined): step is AttemptStep {
  return step !== undefined && step.isRunning && !pendingHandIn(step.task)
}

/** Models often write null for what they mean to leave out. */
export function argumentsOf<Value>(schema: z.ZodType<Value>, { args }: ToolCall): Value {
  const result = schema.safeParse(JSON.parse(JSON.stringify(args ?? {}, (_, value: unknown) => value ?? undefined)))
  if (!result.success) throw new Error(z.prettifyError(result.error))
  return result.data
}
