// A member's system prompt. Providers bill a repeated prefix at a fraction, and the tools follow the prompt,
// so it holds nothing that differs between members of one role.
import type { Prompt } from './host.ts'

export function memberPrompt(prompt: Prompt, tools: string[], introduction?: string): Prompt {
  const relevant = prompt.sections.filter(({ name }) => isRelevant(name, tools))
  const shared = relevant.filter(({ text }) => !text.includes('{{cwd}}'))
  const own = relevant.filter((section) => !shared.includes(section))
  if (introduction) own.push({ name: 'control-room:introduction', text: literally(introduction) })
  // With none, the user has turned them off, or this DSH has no such thing.
  return prompt.contexts?.length
    ? { ...prompt, sections: shared, contexts: [...own, ...prompt.contexts] }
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
