// The reply that is being written: from the log where DSH writes it there, and otherwise from the bridge.
import type { LiveReply } from '#shared/bridge-protocol.ts'
import type { PagedLog } from './paged-log.ts'

/** As of the moment of the call. The bridge still tells of a reply for a while after the log has it. */
export async function typingAfter(log: PagedLog, reply?: LiveReply): Promise<string | undefined> {
  if (!reply) return log.typing
  const last = (await Array.fromAsync(log.between(log.length - 1, log.length))).flat().at(-1)
  return (last?.at ?? 0) < reply.since ? reply.text : undefined
}
