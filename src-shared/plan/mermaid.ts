// A plan as a Mermaid flowchart.
import type { Contract, Plan } from './plan.ts'

/** Nodes are numbered, since an id could be one of Mermaid's own words. A review's subject gets a dotted arrow. */
export function planToMermaid({ tasks }: Pick<Plan, 'tasks'>): string {
  const nodes = new Map(tasks.map(({ id }, index) => [id, `t${index + 1}`]))
  const arrows = tasks.flatMap(({ id, dependsOn, reviews }) =>
    dependsOn
      .filter((other) => nodes.has(other))
      .map((other) => `${nodes.get(other)} ${reviews.includes(other) ? '-.->' : '-->'} ${nodes.get(id)}`),
  )
  const boxes = tasks.map((task) => `${nodes.get(task.id)}["${labelOf(task)}"]`)
  return ['flowchart LR', ...[...boxes, ...arrows].map((line) => `  ${line}`), ''].join('\n')
}

function labelOf({ id, title, member, role }: Contract): string {
  return [title || id, member ?? role].flatMap((text) => (text ? asText(text) : [])).join('<br>')
}

/** Even between quotes Mermaid reads HTML, Markdown, icons, formulas and directives, so all but words is a code. */
function asText(text: string): string {
  return text.replace(/[^\p{L}\p{M}\p{N} ,]/gu, (character) => `#${character.codePointAt(0)};`)
}
