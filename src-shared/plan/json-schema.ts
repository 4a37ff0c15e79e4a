// The plan file's JSON Schema, for completion and checking in a text editor. It is published as
// `resources/plan.schema.json`, which `npm run unit -- json-schema --update` writes again.
import { CONTRACT_FIELDS } from './check.ts'
import { fieldsOf, type FieldType, type Part } from './fields.ts'
import { PLAN_LIMITS, TASK_KINDS } from './plan.ts'

const scalar = (maxLength: number): object => ({ type: ['string', 'number'], maxLength })
const oneOrMore = (item: object): object => ({ anyOf: [item, { type: 'array', items: item }] })

const NAME = scalar(PLAN_LIMITS.nameLength)
const TEXT = scalar(PLAN_LIMITS.textLength)

const TYPES: Record<FieldType, object> = {
  name: NAME,
  line: scalar(PLAN_LIMITS.titleLength),
  text: TEXT,
  texts: oneOrMore(TEXT),
  // YAML reads the command `true` as a boolean.
  code: oneOrMore({ ...TEXT, type: ['string', 'number', 'boolean'] }),
  switch: { type: 'boolean' },
  kind: { enum: TASK_KINDS },
  role: NAME,
  teamMember: NAME,
  teamRole: NAME,
  tasks: oneOrMore(NAME),
  provider: NAME,
  model: NAME,
  effort: NAME,
  route: {
    anyOf: [
      NAME,
      { type: 'object', properties: { provider: NAME, model: NAME, effort: NAME }, additionalProperties: false },
    ],
  },
  position: { type: 'object', properties: { x: { type: 'number' }, y: { type: 'number' } }, required: ['x', 'y'] },
}

function objectOf(part: Part, required: string[], more: object = {}): object {
  const properties = fieldsOf(part).map(([key, { type, about }]) => [key, { description: about, ...TYPES[type] }])
  return {
    type: 'object',
    properties: { ...(Object.fromEntries(properties) as object), ...more },
    required,
    additionalProperties: false,
  }
}

export function planJsonSchema(): object {
  const needsByKind = TASK_KINDS.filter((kind) => CONTRACT_FIELDS[kind].length > 0).map((kind) => ({
    if: { properties: { kind: { const: kind } }, required: ['kind'] },
    // oxlint-disable-next-line unicorn/no-thenable
    then: { required: CONTRACT_FIELDS[kind] },
  }))
  const listOf = (items: object): object => ({ type: 'array', minItems: 1, items })
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'DSH Control Room plan',
    ...objectOf('plan', ['goal', 'members', 'tasks'], {
      members: listOf(objectOf('members', ['name'])),
      tasks: listOf({ ...objectOf('tasks', ['id', 'title']), allOf: needsByKind }),
    }),
  }
}
