import type { ConversationMessage } from '#shared/conversation.ts'
import type { Translator } from '#shared/i18n/translate.ts'

/** Every text is fenced, so that no viewer of the file loads an image or runs HTML that a model wrote. */
export function asMarkdown(messages: readonly ConversationMessage[], { t }: Translator): string {
  return messages
    .map(({ kind, text, tool }) => {
      const body = tool && kind === 'tool-call' ? `${tool.name} ${text}` : text
      const longest = body.matchAll(/`+/g).reduce((most, [run]) => Math.max(most, run.length), 2)
      const fence = '`'.repeat(longest + 1)
      return `## ${t(`sessions.kind.${kind}`)}\n\n${fence}\n${body}\n${fence}\n`
    })
    .join('\n')
}
