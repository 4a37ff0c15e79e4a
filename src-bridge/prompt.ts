// A member's system prompt. Providers bill a repeated prefix at a fraction, and the tools follow the prompt,
// so it holds nothing that differs between members of one role.
import type { Prompt } from './host.ts'

export function memberPrompt(prompt: Prompt, tools: string[], introduction?: string): Prompt {
  const relevant = prompt.sections.filter(({ name }) => isRelevant(name, tools))
  const shared = relevant.filter(({ text }) => !text.includes('{{cwd}}'))
  const own = relevant.filter((section) => !shared.includes(section))
  if (introduction) own.push({ name: 'control-room:introduction', text: literally(introduction) })
  const contexts = prompt.contexts?.filter(({ name }) => isRelevant(name, tools))
  // Without this one, the user has turned contexts off. A later DSH then keeps a few of its own, and drops ours.
  return contexts?.some(({ name }) => name === 'sandbox:policy')
    ? { ...prompt, sections: shared, contexts: [...own, ...contexts] }
    : { ...prompt, sections: [...shared, ...own] }
}

/** DSH reads `{{name}}` in a section as a variable, and fails the turn over one that it does not know. */
export function literally(text: string): string {
  return text.replace(/\{(?=\{)/g, '{ ')
}

/** DSH explains all of its tools and its own window in every request, whether or not the agent has them. */
function isRelevant(section: string, tools: string[]): boolean {
  if (section.startsWith('tool:')) return tools.includes(section.slice('tool:'.length))
  return !/^(app|ui|harness):(?!identity)/.test(section)
}
