// How the workbench reaches members, without the runs knowing of it.
import type { ToolCall, ToolSpec } from '#shared/bridge-protocol.ts'
import { forBash, forPowerShell } from '#shared/quoting.ts'
import type { Run } from '#shared/run/run.ts'
import { wordsOf } from '#shared/workbench/prepare-command.ts'
import type { TaskAtWork } from './rules/decision.ts'

export interface AdvisersTool {
  spec: ToolSpec
  /** Gives the tool's result. What it throws reaches the member as the tool's error. A call may be repeated under its id. */
  use: (call: ToolCall) => string | Promise<string>
}

/** Each is also asked about tasks that never start, for a preview, so asking must change nothing. */
export interface Adviser {
  /** For the system prompt: what stays the same from task to task, which providers bill at a fraction. */
  instructions?: (run: Run, task: TaskAtWork) => string[]
  /** Sections of the briefing. */
  sections?: (run: Run, task: TaskAtWork) => string[]
  tools?: (run: Run, task: TaskAtWork) => AdvisersTool[]
  /** Commands that ready a lane for this member before its task begins, as a person wrote them. No shell reads them. */
  preparation?: (run: Run, task: TaskAtWork) => string[]
}

export function advisersTools(advisers: readonly Adviser[], run: Run, task: TaskAtWork): AdvisersTool[] {
  return advisers.flatMap((adviser) => adviser.tools?.(run, task) ?? [])
}

/** DSH's sandbox takes only a shell line, so this is one in which the shell has nothing left to interpret. */
export function withoutShell(command: string): string {
  const words = wordsOf(command)
  return (process.platform === 'win32' ? ['&', ...words.map(forPowerShell)] : ['exec --', ...words.map(forBash)]).join(
    ' ',
  )
}
