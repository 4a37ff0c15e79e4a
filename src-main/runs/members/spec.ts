// How a member is equipped for a task: only the tools that the work needs, since each is paid for in every request.
import fs from 'node:fs'
import * as z from 'zod'
import type { MemberSpec, ToolSpec } from '#shared/bridge-protocol.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { memberByName, required } from '#shared/run/lookup.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import type { Run } from '#shared/run/run.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import { laneEnvironment } from '../../lanes/environment.ts'
import { resourcePath } from '../../paths.ts'
import type { TaskAtWork } from '../rules/decision.ts'

export const WRITING_TOOLS = ['write', 'edit']
const READING_TOOLS = ['read', 'glob', 'grep', 'bash']
const TOOLS_BY_ROLE = new Map([
  ['researcher', ['web_search']],
  ['frontend', ['read_image']],
  ['ui', ['read_image']],
])

export const restoreSchema = z.object({ paths: z.array(z.string()).min(1).describe('Files or folders.') })

export const questionSchema = z.object({
  question: z.string().trim().min(1).max(5000),
  options: z.array(z.string().trim().min(1).max(200)).max(6).optional().describe('Short answers to choose from.'),
})

export const postSchema = z.object({
  text: z.string().trim().min(1).max(4000),
  to: z
    .string()
    .trim()
    .optional()
    .describe('A teammate\'s name, "captain" or "person". Leave it out for a progress note.'),
})

export const widenSchema = z.object({
  paths: z.array(z.string().trim().min(1).max(500)).min(1).max(50),
  reason: z.string().trim().min(1).max(5000),
})

function tool(name: string, description: string, schema: z.ZodType): ToolSpec {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    // Limits that no honest call comes near are not worth their bytes.
    override: ({ jsonSchema }) => {
      for (const limit of ['minLength', 'maxLength', 'maxItems', 'minimum', 'maximum']) delete jsonSchema[limit]
    },
  })
  return { name, description, parameters }
}

export function hostToolsFor(run: Run, task: TaskAtWork): string[] {
  const member = memberByName(run, task.attempt.member)
  return [
    ...READING_TOOLS,
    ...(changesFiles(task, member) ? WRITING_TOOLS : []),
    ...(TOOLS_BY_ROLE.get(member.role) ?? []),
  ]
}

export function memberSpec(run: Run, task: TaskAtWork): MemberSpec {
  const member = memberByName(run, task.attempt.member)
  const { session, lane, route } = required(task.attempt.seat, 'a seat')
  const givesVerdict = judgesWork(task) || task.kind === 'requirements'
  const submission = givesVerdict ? submissionSchema : submissionSchema.omit({ verdict: true, findings: true })
  const writes = changesFiles(task, member)
  const hasScope = writes && task.inScope.length + task.outOfScope.length > 0
  const ownTools = [
    tool('task_submit', 'Hand in the task. If it is accepted, your turn ends.', submission),
    tool('task_ask', 'Ask a person what only they can decide. It ends your turn.', questionSchema),
    tool(
      'task_post',
      'Leave a progress note on a long task, or send a message. No answer will come to it.',
      postSchema,
    ),
    ...(writes ? [tool('task_restore', 'Undo your changes to some paths.', restoreSchema)] : []),
    ...(hasScope
      ? [tool('task_widen', 'Ask a person to add paths to your scope. It ends your turn.', widenSchema)]
      : []),
  ]
  const instructions = [
    roleText('member'),
    judgesWork(task) ? roleText('review') : '',
    `Your name is ${member.name} and your role is ${member.role}.`,
    member.instructions,
  ]
  return {
    session,
    attempt: task.attempt.id,
    title: `${member.name}: ${member.keepContext ? run.goal : task.title}`,
    cwd: lane,
    route,
    instructions: instructions.filter(Boolean).join('\n\n'),
    hostTools: hostToolsFor(run, task),
    ownTools,
    shellEnv: laneEnvironment(lane, run.workspace),
  }
}

function roleText(name: string): string {
  return fs.readFileSync(resourcePath(`roles/${name}.md`), 'utf8').trim()
}
