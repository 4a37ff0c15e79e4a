// The help and the parser's complaints come before any setting is read, so they follow the system's language.
import { type Command, Help } from 'commander'
import texts from '#resources/locales/zh-CN/help.json' with { type: 'json' }

const SENTENCES: Record<string, string | undefined> = texts.sentences

const translate = (text: string): string => text.replace(/.+/g, (line) => SENTENCES[line] ?? line)

function translatePhrases(text: string): string {
  return Object.entries(texts.phrases).reduce((sofar, [from, to]) => sofar.replace(new RegExp(from), to), text)
}

export function helpInChinese(command: Command): void {
  command.description(translate(command.description()))
  for (const part of [...command.options, ...command.registeredArguments])
    part.description = translate(part.description)
  command.configureHelp({
    ...command.configureHelp(),
    styleTitle: translate,
    styleDescriptionText: (text) => translatePhrases(translate(text)),
    displayWidth: (text) => Help.prototype.displayWidth(text.replace(/[\u3000-\u9fff\uff00-\uff60]/g, '  ')),
  })
  command.configureOutput({ outputError: (text, write) => write(translatePhrases(text)) })
  command.commands.forEach(helpInChinese)
}
