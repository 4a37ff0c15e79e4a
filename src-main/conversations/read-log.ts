import type { Transcript } from '#shared/conversation.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { LogFile } from './log-file.ts'
import { parseHeader } from './log-rows.ts'
import { Transcriber } from './transcriber.ts'

/** The whole conversation in one of DSH's session logs. */
export async function readLog(file: string): Promise<Transcript> {
  const [header = '', ...rows] = await new LogFile(file).readNewLines({ toTheEnd: true }).catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') throw new Refusal('input', message('dsh.log.missing', { file }))
    if (code === 'EISDIR') return []
    throw new Refusal('input', message('dsh.log.unreadable', { file, detail: errorText(error) }))
  })
  if (!parseHeader(header)) throw new Refusal('input', message('dsh.log.notLog', { file }))
  const transcriber = new Transcriber()
  transcriber.add(rows)
  return { messages: transcriber.messages }
}
