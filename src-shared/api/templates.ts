// The API's methods for templates.
import * as z from 'zod'
import type { TemplateList, TemplatePreview } from '../templates.ts'
import { id, none, words } from './fields.ts'
import { templateChoice } from './goals.ts'

export const templateInputs = {
  listTemplates: none,
  /** By name, in any case. */
  readTemplate: z.object({ name: id }),
  /** Stages nothing. The workspace need not be a repository yet. */
  previewTemplate: z.object({ ...templateChoice, template: id, workspace: z.string(), goal: words }),
  /** Refuses a name that a template has already, unless told to `replace` it. */
  saveTemplate: z.object({ run: id, name: z.string().trim(), replace: z.boolean().optional() }),
}

export interface TemplateOutputs {
  listTemplates: TemplateList
  readTemplate: { name: string; file: string; text: string }
  previewTemplate: TemplatePreview
  saveTemplate: { name: string; file: string }
}
