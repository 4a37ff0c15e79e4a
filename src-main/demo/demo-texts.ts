// The demo's plan and script, in one language.
import fs from 'node:fs'
import { parse } from 'yaml'
import * as z from 'zod'
import type { Language } from '#shared/i18n/translate.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import { resourcePath } from '../paths.ts'

const stepSchema = z.strictObject({
  think: z.string().optional(),
  say: z.string().optional(),
  read: z.array(z.string()).default([]),
  edit: z.array(z.strictObject({ file: z.string(), from: z.string(), to: z.string() })).default([]),
  write: z.array(z.string()).default([]),
  run: z.strictObject({ command: z.string(), why: z.string() }).optional(),
  submit: submissionSchema.optional(),
  propose: z.looseObject({ summary: z.string() }).optional(),
})
const textsSchema = z.object({
  plan: z.looseObject({ goal: z.string() }),
  script: z.record(z.string(), z.array(stepSchema)),
})

export type Step = z.output<typeof stepSchema>
type DemoTexts = z.output<typeof textsSchema>

export const demoFile = (name: string): string => fs.readFileSync(resourcePath(`demo/${name}`), 'utf8')

export function demoTexts(language: Language): DemoTexts {
  const read = (name: string): unknown => parse(demoFile(`${name}.yaml`))
  const english = { plan: read('plan'), script: read('script') }
  return textsSchema.parse(language === 'en' ? english : overlay(english, read(language)))
}

/** The shape is that of `base`: a translation can replace words, and add nothing. */
function overlay(base: unknown, over: unknown): unknown {
  if (typeof base !== 'object' || base === null || over === undefined) return over ?? base
  const entries = Object.entries(base).map(([key, value]) => [key, overlay(value, Reflect.get(Object(over), key))])
  return Array.isArray(base) ? entries.map(([, value]) => value) : Object.fromEntries(entries)
}
