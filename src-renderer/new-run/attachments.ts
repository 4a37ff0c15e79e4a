// The files that go with a goal. They are too large for the draft's storage, so they do not survive a reload.
import { create } from 'zustand'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { ATTACHMENT_LIMITS } from '#shared/run/charter.ts'

/** They travel in one message with the goal, and `serve` takes none over 8 MiB. */
const MOST_BYTES_IN_ALL = 6_000_000

export interface Attachment {
  name: string
  bytes: number
  base64: string
}

export const useAttachments = create<{ files: Attachment[] }>(() => ({ files: [] }))

/** Stops at the first that is refused, and keeps those before it. */
export async function attach(files: readonly File[]): Promise<void> {
  for (const file of files) {
    const { name, size: bytes } = file
    const held = useAttachments.getState().files
    if (held.length >= ATTACHMENT_LIMITS.files)
      throw new Refusal('input', message('problem.tooManyAttachments', { most: ATTACHMENT_LIMITS.files }))
    if (held.reduce((sum, one) => sum + one.bytes, bytes) > MOST_BYTES_IN_ALL)
      throw new Refusal('input', message('goalForm.tooLarge', { name, megabytes: MOST_BYTES_IN_ALL / 1e6 }))
    const base64 = await base64Of(file)
    useAttachments.setState((now) => ({ files: [...now.files, { name, bytes, base64 }] }))
  }
}

export function detach(file: Attachment): void {
  useAttachments.setState(({ files }) => ({ files: files.filter((other) => other !== file) }))
}

async function base64Of(file: File): Promise<string> {
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal('input', message('goalForm.unreadable', { name: file.name }))
  })
  return new Uint8Array(content).toBase64()
}
