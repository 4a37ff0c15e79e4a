import type { Transcript } from '#shared/conversation.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { LogFile } from './log-file.ts'
import { NEWEST_FORMAT, parseHeader } from './log-rows.ts'
import { Transcriber } from './transcriber.ts'

/** The whole conversation in one of DSH's session logs. */
export async function readLog(file: string): Promise<Transcript> {
  const log = new LogFile(file)
  const [first = '', ...rows] = await log.readNewLines({ toTheEnd: true }).catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') throw new Refusal('input', message('dsh.log.missing', { file }))
    if (code === 'EISDIR') return []
    throw new Refusal('input', message('dsh.log.unreadable', { file, detail: errorText(error) }))
  })
  const header = parseHeader(first)
  if (!header) throw new Refusal('input', message('dsh.log.notLog', { file }))
  const transcriber = new Transcriber()
  transcriber.add(rows)
  const { messages, skipped } = transcriber
  return {
    messages,
    // Nobody will read on from here, so a torn end is lost too.
    skipped: { ...skipped, damaged: skipped.damaged + log.damaged + Number(log.hasUnreadBytes) },
    isNewer: header.version > NEWEST_FORMAT,
  }
}
