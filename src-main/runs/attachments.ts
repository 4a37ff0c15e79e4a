// Files that come with a goal. They are copied, so members see them as they were, and outside any repository.
import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { ATTACHMENT_LIMITS } from '#shared/run/charter.ts'
import type { Run } from '#shared/run/run.ts'
import { resolveUserPath } from '../paths.ts'

type Attachment = NonNullable<ApiInput<'stageGoal'>['attachments']>[number]

const ATTACHED = 'attached'

/** Gives the paths of the copies. Nothing is copied unless all can be. */
export async function keepAttachments(artifactsFolder: string, attachments: readonly Attachment[]): Promise<string[]> {
  if (attachments.length > ATTACHMENT_LIMITS.files)
    throw new Refusal('input', message('problem.tooManyAttachments', { most: ATTACHMENT_LIMITS.files }))
  return Promise.all(
    (await Promise.all(attachments.map(read))).map(async ({ name, bytes }) => {
      // A folder each, since two may have the same name.
      const file = path.join(artifactsFolder, ATTACHED, randomUUID(), name.replace(/[\p{Cc}\\/:*?"<>|]|^\.+$/gu, '_'))
      await fs.mkdir(path.dirname(file), { recursive: true })
      await fs.writeFile(file, bytes, { flush: true })
      return file
    }),
  )
}

/** The attachments of a run that has ended, and the copies of its artifacts. Only its members had a use for them. */
export function removeCopies(artifactsFolder: string, { id, charter }: Pick<Run, 'id' | 'charter'>): void {
  // An imported run may name any path.
  const attached = (charter?.attachments ?? [])
    .map((file) => path.resolve(file, '..'))
    .filter((folder) => path.dirname(folder) === path.join(artifactsFolder, ATTACHED))
  const own = /^[0-9a-f]+$/.test(id) ? [path.join(artifactsFolder, id)] : []
  try {
    for (const folder of [...attached, ...own]) rmSync(folder, { recursive: true, force: true })
  } catch {
    // Windows keeps a file that is open. That must not undo the end of the run.
  }
}

async function read(attachment: Attachment): Promise<{ name: string; bytes: Buffer }> {
  if ('name' in attachment) {
    requireSmall(attachment.name, Buffer.byteLength(attachment.base64, 'base64'))
    return { name: attachment.name, bytes: Buffer.from(attachment.base64, 'base64') }
  }
  const file = resolveUserPath(attachment.file)
  const found = await fs.stat(file).catch(() => undefined)
  const refuse = (): never => {
    throw new Refusal('input', message('problem.noAttachment', { name: file }))
  }
  if (!found?.isFile()) return refuse()
  requireSmall(file, found.size)
  return { name: path.basename(file), bytes: await fs.readFile(file).catch(refuse) }
}

function requireSmall(name: string, size: number): void {
  if (size > ATTACHMENT_LIMITS.bytes)
    throw new Refusal(
      'input',
      message('problem.attachmentTooLarge', { name, megabytes: ATTACHMENT_LIMITS.bytes / 1e6 }),
    )
}
