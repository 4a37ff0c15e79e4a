// Our own tools as a member sees them. It gets only those that its work needs, since each is paid for in every request.
import * as z from 'zod'
import type { ToolSpec } from '#shared/bridge-protocol.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import { memberByName } from '#shared/run/lookup.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import type { Run } from '#shared/run/run.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import type { Settings } from '#shared/settings.ts'
import type { TaskAtWork } from '../rules/decision.ts'
import { clarifies, delegates, unloggedDecisions } from '../rules/questions.ts'
import { codeSearchSchema, searchesCode } from './code-search.ts'
import { proposalTool } from './proposal-tool.ts'

export const restoreSchema = z.object({ paths: z.array(z.string()).min(1).describe('Files or folders.') })

export const questionSchema = z.object({
  question: z.string().trim().min(1).max(5000),
  options: z.array(z.string().trim().min(1).max(200)).max(6).optional().describe('Short answers to choose from.'),
  technical: z.boolean().optional().describe('It is about how to build, not about the product or its scope.'),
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

export const decisionSchema = z.object({
  question: z.string().trim().min(1).max(2000),
  choice: z.string().trim().min(1).max(2000).describe('What you chose, and why.'),
})

export const artifactSchema = z.object({
  name: z.string().trim().min(1),
  text: z.string().trim().min(1).max(1_000_000).describe('The whole document, in Markdown.'),
})

const plainSubmission = submissionSchema.omit({ verdict: true, findings: true })
const plainQuestion = questionSchema.omit({ technical: true })
const parametersOf = new WeakMap<z.ZodType, object>()

export function tool(name: string, description: string, schema: z.ZodType): ToolSpec {
  const parameters = parametersOf.get(schema) ?? jsonSchemaOf(schema)
  parametersOf.set(schema, parameters)
  return { name, description, parameters }
}

function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    // Limits that no honest call comes near are not worth their bytes.
    override: ({ jsonSchema }) => {
      for (const limit of ['minLength', 'maxLength', 'maxItems', 'minimum', 'maximum']) delete jsonSchema[limit]
    },
  })
  return parameters
}

export function ownToolsFor(run: Run, task: TaskAtWork, settings: Settings): ToolSpec[] {
  const givesVerdict = judgesWork(task) || task.kind === 'requirements'
  const submission = givesVerdict ? submissionSchema : plainSubmission
  const question = delegates(settings) ? questionSchema : plainQuestion
  const decides = clarifies(task) || delegates(settings) || unloggedDecisions(run, task) > 0
  const writes = changesFiles(task, memberByName(run, task.attempt.member))
  const hasScope = writes && task.inScope.length + task.outOfScope.length > 0
  return [
    tool('task_submit', 'Hand in the task. If it is accepted, your turn ends.', submission),
    tool('task_ask', 'Ask a person what only they can decide. It ends your turn.', question),
    tool(
      'task_post',
      'Leave a progress note on a long task, or send a message. No answer will come to it.',
      postSchema,
    ),
    writes && tool('task_restore', 'Undo your changes to some paths.', restoreSchema),
    hasScope && tool('task_widen', 'Ask a person to add paths to your scope. It ends your turn.', widenSchema),
    decides && tool('task_decide', 'Log a choice that you made for the person.', decisionSchema),
    task.artifacts &&
      tool('artifact_write', "Write one of your task's artifacts. It is kept with the run.", artifactSchema),
    searchesCode(run, task) &&
      tool(
        'code_search',
        'Rank the committed files that hold all of a few words, by path, symbol and text.',
        codeSearchSchema,
      ),
    plannerOf(run, task) && proposalTool(isCaptains(task)),
  ].filter((spec) => typeof spec === 'object')
}
