import type { ConversationMessage } from '#shared/conversation.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { noticeText } from './marks.tsx'

/** Every text is fenced, so that no viewer of the file loads an image or runs HTML that a model wrote. */
export function asMarkdown(messages: readonly ConversationMessage[], translator: Translator): string {
  return messages
    .map((message) => {
      const { kind, text, tool } = message
      const body = tool && kind === 'tool-call' ? `${tool.name} ${text}` : noticeText(translator, message)
      const longest = body.matchAll(/`+/g).reduce((most, [run]) => Math.max(most, run.length), 2)
      const fence = '`'.repeat(longest + 1)
      return `## ${translator.t(`sessions.kind.${kind}`)}\n\n${fence}\n${body}\n${fence}\n`
    })
    .join('\n')
}
