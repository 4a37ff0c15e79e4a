// What every command has: the engine, the user's language, the two streams and an exit code.
import { stripVTControlCharacters, styleText } from 'node:util'
import type { Snapshot } from '#shared/api/api.ts'
import { MEMBER_SESSION_PREFIX, MEMBER_SHELL_VARIABLE } from '#shared/bridge-protocol.ts'
import { message } from '#shared/i18n/message.ts'
import { createTranslator, resolveLanguage, type Translator } from '#shared/i18n/translate.ts'
import { type Problem, Refusal, type RefusalKind } from '#shared/problem.ts'
import { type EngineHandle, openEngine } from '../engine/open.ts'
import { keepHeapSmall } from '../heap.ts'
import { defaultDataFolder, findProgramsOnPathAlone } from '../paths.ts'
import { systemLocale } from '../system-locale.ts'

export const EXIT: Record<RefusalKind | 'done', number> = { done: 0, failure: 1, input: 2, 'needs-person': 3 }
const MOST_PROBLEMS_SHOWN = 1000

export interface Connection {
  engine: EngineHandle
  snapshot: Snapshot
}

export class Session {
  readonly json: boolean
  text: Translator = createTranslator(resolveLanguage('system', systemLocale()))
  /** Named before the line and column of a fault. */
  sourceFile = ''
  #engine?: EngineHandle

  constructor(json: boolean) {
    this.json = json
  }

  async connect({ onlyReports = false } = {}): Promise<Connection> {
    const engine = (this.#engine = await openEngine({ dataFolder: defaultDataFolder(), onlyReports }))
    const snapshot = await engine.call('snapshot', {})
    const language = resolveLanguage(snapshot.settings.language, systemLocale())
    if (language !== this.text.language) this.text = createTranslator(language)
    return { engine, snapshot }
  }

  /** For commands that decide something. */
  connectAsPerson(): Promise<Connection> {
    requirePerson()
    return this.connect()
  }

  print(document: unknown, lines: () => string[]): void {
    const shown = this.json ? [JSON.stringify(document, null, 2)] : lines()
    process.stdout.write(shown.map((line) => `${line}\n`).join(''))
  }

  tell(line: string): void {
    process.stderr.write(`${line}\n`)
  }

  complain({ message: what, place }: Problem): void {
    const position = place?.line === undefined ? '' : `${this.sourceFile}:${place.line}:${place.column}: `
    const label = styleText('red', this.text.t('cli.error'), { stream: process.stderr })
    this.tell(`${label}: ${plain(`${position}${place?.path ? `${place.path}: ` : ''}${this.text.say(what)}`)}`)
  }

  async close(): Promise<void> {
    await this.#engine?.shutDown()
  }
}

/** A member can reach this program, but must not pass its own gates. */
export function requirePerson(): void {
  const isMember = process.env[MEMBER_SHELL_VARIABLE] || process.env.DSH_SESSION_ID?.startsWith(MEMBER_SESSION_PREFIX)
  if (isMember) throw new Refusal('input', message('cli.notAMember'))
}

/** Text from a model, a plan or a check must not be able to drive the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '')
}

export async function inSession(json: boolean, action: (session: Session) => Promise<number | void>): Promise<void> {
  keepHeapSmall()
  findProgramsOnPathAlone()
  const session = new Session(json)
  // A reader such as `head` may close the pipe early.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  try {
    process.exitCode = (await action(session)) ?? EXIT.done
  } catch (error) {
    const { kind, problems } = Refusal.from(error)
    for (const problem of problems.slice(0, MOST_PROBLEMS_SHOWN)) session.complain(problem)
    if (problems.length > MOST_PROBLEMS_SHOWN)
      session.tell(session.text.t('list.more', { count: problems.length - MOST_PROBLEMS_SHOWN }))
    process.exitCode = EXIT[kind]
  }
  await session.close()
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
  )
  process.exit()
}
