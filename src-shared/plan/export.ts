// A plan as a file that a person might have written: keys in reading order, and nothing that goes without saying.
import { Document, visit } from 'yaml'
import { asItem, isBlank, type Item, keysOf, type Part } from './fields.ts'
import type { Plan } from './plan.ts'

const SHORT_LIST_LENGTH = 72

export function planToJson(plan: Partial<Plan>): string {
  return `${JSON.stringify(written(plan), undefined, 2)}\n`
}

export function planToYaml(plan: Partial<Plan>): string {
  const document = new Document(written(plan), { aliasDuplicateObjects: false, merge: true })
  visit(document, {
    Collection(_key, node, path) {
      const values = Object.values(node.toJSON() as object)
      const isShort = values.join(', ').length <= SHORT_LIST_LENGTH && !values.join('').includes('\n')
      if (path.length > 1 && isShort && values.every((value) => typeof value !== 'object')) node.flow = true
    },
    Scalar(_key, node) {
      // A block cannot hold these, and the reader takes a carriage return for the end of a line.
      if (/[^\P{Cc}\n]|[\u2028\u2029\uFEFF]|^\s|\s$|\s\n|\n\s/u.test(String(node.value))) {
        node.type = 'QUOTE_DOUBLE'
      }
    },
  })
  // Quoting escapes the other control characters. These would stay raw, and can drive a terminal.
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true })
    .replace(/[\u007F-\u009F]/g, (raw) => `\\u00${raw.charCodeAt(0).toString(16)}`)
}

function written({ members = [], tasks = [], ...rest }: Partial<Plan>): Item {
  const lists = {
    members: members.map((member) => tidy('members', asItem(member))),
    tasks: tasks.map((task) => tidy('tasks', { ...task, kind: task.kind === 'work' ? undefined : task.kind })),
  }
  return { ...tidy('plan', rest), ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)) }
}

function tidy(part: Part, item: Item): Item {
  const entries = keysOf(part, item).map((key): [string, unknown] => {
    const value = item[key]
    return [key, Array.isArray(value) ? value.filter((entry) => entry !== '') : value]
  })
  return Object.fromEntries(entries.filter(([, value]) => !isBlank(value)))
}
