// From the bytes of a rule file to its text, for the app and the command line alike.
import { message } from '../i18n/message.ts'
import { Refusal } from '../problem.ts'
import { MODEL_LIMITS } from './schema.ts'

export function configTooLarge(): Refusal {
  return new Refusal('input', message('models.import.tooLarge', { kilobytes: MODEL_LIMITS.fileBytes / 1000 }))
}

/** It need not be given more than one byte past the limit. */
export function configText(bytes: Uint8Array, path: string): string {
  if (bytes.length > MODEL_LIMITS.fileBytes) throw configTooLarge()
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Refusal('input', message('plan.notUtf8', { path }))
  }
}
