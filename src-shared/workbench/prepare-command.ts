// A member's own prepare command. No shell reads it, so whatever only a shell would understand is refused.
import { parseArgsStringToArgv } from 'string-argv'
import { type Message, message } from '../i18n/message.ts'

const QUOTED = /'[^']*'|"[^"]*"/g
/** A backslash stays as it is, for Windows paths, so it is refused only where it looks like an escape. */
const SHELL_SYNTAX = /&&|\|\||[|&;<>()$`*?]|(?<=^|\s)[~#]|\\(?=[\s'"])/
const SHELL_START = /^(?:[A-Za-z_]\w*=|(?:cd|export|source|\.)(?=\s|$))/

/** The program and its arguments. */
export function wordsOf(command: string): string[] {
  return parseArgsStringToArgv(command)
}

export function commandFault(command: string): Message | undefined {
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(command.replaceAll('\t', ' '))) return message('teams.prepare.oneLine')
  // Of what is quoted, keep only what a shell would still act on.
  const bare = command.replace(
    QUOTED,
    (part) => `_${(part.startsWith('"') && /[$`]|\\(?="$)/.exec(part)?.[0]) || ''} _`,
  )
  const [syntax] = SHELL_START.exec(command) ?? SHELL_SYNTAX.exec(bare) ?? []
  if (syntax) return message('teams.prepare.shell', { syntax })
  if (/['"]/.test(bare)) return message('teams.prepare.openQuote')
  return wordsOf(command)[0] === '' ? message('teams.prepare.noProgram') : undefined
}
