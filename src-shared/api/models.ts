// The API's methods for model rules. Other changes to them go through `saveSettings`.
import * as z from 'zod'
import type { Catalogue } from '../dsh.ts'
import type { Message } from '../i18n/message.ts'
import { none } from './fields.ts'

export const modelInputs = {
  /** Asks the user's DSH afresh. */
  getModels: none,
  /** Adds the rules of a model-config plugin's `config.json` after the others, or with `replace` in their place. */
  importModelRules: z.object({ text: z.string(), replace: z.boolean().optional() }),
}

export interface ModelOutputs {
  getModels: { catalogue?: Catalogue }
  /** `known`: those that were there already. */
  importModelRules: { added: number; known: number; notices: Message[] }
}
