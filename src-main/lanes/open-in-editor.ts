import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'

/** With no editor set, the system opens the folder as it sees fit. */
export async function openInEditor(folder: string, editor: string): Promise<void> {
  try {
    if (!editor) return void (await (await import('open')).default(folder))
    const child = spawn(editor, [folder], { detached: true, stdio: 'ignore' })
    await once(child, 'spawn')
    child.unref()
  } catch (error) {
    throw new Refusal('failure', message('problem.noEditor', { path: folder, detail: errorText(error) }))
  }
}
