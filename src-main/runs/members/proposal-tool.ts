// `plan_propose`, whose arguments are a plan file. Its keys and their meanings come from the plan's own table.
import type { ToolSpec } from '#shared/bridge-protocol.ts'
import { type FieldKey, fieldsOf, type Part } from '#shared/plan/fields.ts'
import { TASK_KINDS } from '#shared/plan/plan.ts'

const FOR_PEOPLE: FieldKey[] = ['position', 'fallback', 'tools', 'keepContext', 'phase']
const KINDS = TASK_KINDS.filter((kind) => kind !== 'plan' && kind !== 'approval')
const STRINGS = { type: 'array', items: { type: 'string' } }

function propertiesOf(part: Part): object {
  const fields = fieldsOf(part).filter(([key]) => !FOR_PEOPLE.includes(key))
  return Object.fromEntries(
    fields.map(([key, { type, about }]): [string, object] => {
      if (type === 'kind') return [key, { type: 'string', enum: KINDS }]
      const isList = type === 'texts' || type === 'code' || type === 'tasks'
      return [key, { ...(isList ? STRINGS : { type: type === 'switch' ? 'boolean' : 'string' }), description: about }]
    }),
  )
}

/** Only the captain chooses the team and the commands that prepare a lane. */
export function proposalTool(isCaptain: boolean): ToolSpec {
  const listOf = (part: Part, key: string): object => ({
    type: 'array',
    items: { type: 'object', properties: propertiesOf(part), required: [key] },
  })
  return {
    name: 'plan_propose',
    description:
      'Hand in the plan. A task or member that is there already takes on the keys that you give. Nothing is kept of a call that is refused or sent back. If it is sound, your turn ends.',
    parameters: {
      type: 'object',
      properties: {
        summary: { type: 'string', description: 'For the person who approves it: the approach, and what you assumed.' },
        ...(isCaptain && { ...propertiesOf('plan'), members: listOf('members', 'name') }),
        tasks: listOf('tasks', 'id'),
        remove: { ...STRINGS, description: 'The ids of tasks, or the names of members, to drop.' },
      },
    },
  }
}
