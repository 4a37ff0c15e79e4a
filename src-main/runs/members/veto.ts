// Refuses a tool call before it runs. The shell is not bound by this, which is why every hand-in is audited as well.
import fs from 'node:fs'
import path from 'node:path'
import type { ToolCall } from '#shared/bridge-protocol.ts'
import { required } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { auditChanges } from '../rules/audit.ts'
import { describeScope } from '../rules/briefing.ts'
import type { TaskAtWork } from '../rules/decision.ts'
import { PATH_FAULTS } from '../rules/replies.ts'
import { hostToolsFor, WRITING_TOOLS } from './spec.ts'

export function vetoOf(run: Run, task: TaskAtWork, call: ToolCall): string | null {
  if (!hostToolsFor(run, task).includes(call.name)) return `This task does not come with the tool ${call.name}.`
  if (!WRITING_TOOLS.includes(call.name)) return null
  const target = textArgument(call, 'file_path')
  const file = pathInLane(task, target)
  if (file === undefined) return `${target} is outside your working directory.`
  const [fault] = auditChanges(task, [
    { path: file, deleted: false, tracked: fs.existsSync(path.join(laneOf(task), file)) },
  ])
  return fault ? `Nothing was written: ${file} ${PATH_FAULTS[fault.fault]}. ${describeScope(task)}` : null
}

export function textArgument({ args }: Pick<ToolCall, 'args'>, name: string): string {
  const value = (args as Record<string, unknown> | null)?.[name]
  return typeof value === 'string' ? value : ''
}

/** Where a write to `target` would really go, as git would name it. Undefined if that is outside the lane. */
export function pathInLane(task: TaskAtWork, target: string, resolve = throughLinks): string | undefined {
  const lane = laneOf(task)
  const steps = path.relative(resolve(lane), resolve(path.resolve(lane, target))).split(path.sep)
  return steps[0] === '..' || path.isAbsolute(steps.join(path.sep)) ? undefined : steps.join('/')
}

function laneOf(task: TaskAtWork): string {
  return required(task.attempt.seat, 'a seat').lane
}

/** Only the native call also gives each name the letter case that it has on disk. */
function throughLinks(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file)
  const folder = path.dirname(file)
  return folder === file ? file : path.join(throughLinks(folder), path.basename(file))
}
