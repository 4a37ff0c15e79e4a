// The calls that a scripted member makes, with the arguments that DSH's tools and ours take.
import type { Submission } from '#shared/run/submission.ts'
import type { ScriptedCall } from './model-server.ts'

export const call = (name: string, args: object = {}): ScriptedCall => ({ name, args })

export const read = (file: string): ScriptedCall => call('read', { file_path: file })

/** DSH refuses to write over a file that the member has not read. */
export const write = (file: string, content = 'ok\n'): ScriptedCall => call('write', { file_path: file, content })

export const edit = (file: string, from: string, to: string): ScriptedCall =>
  call('edit', { file_path: file, old_string: from, new_string: to })

export const bash = (command: string, description = 'Run a command'): ScriptedCall =>
  call(process.platform === 'win32' ? 'pwsh' : 'bash', { command, description })

export const submit = (submission: Partial<Submission> = {}): ScriptedCall =>
  call('task_submit', { summary: 'Done.', ...submission })
