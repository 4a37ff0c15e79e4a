// What the page and the command line are told about templates.
import type { Message } from './i18n/message.ts'
import type { Problem } from './problem.ts'
import type { Tier } from './run/charter.ts'

export interface TemplateSummary {
  name: string
  file: string
  isBuiltIn: boolean
  about?: string
  tiers: { name: Tier; about?: string }[]
  profiles: { name: string; about?: string }[]
}

export interface TemplateList {
  /** Where the user's own are kept. */
  folder: string
  templates: TemplateSummary[]
  /** Of the files that could not be read, each with its file and line. */
  problems: Problem[]
}

export interface TierAdvice {
  tier: Tier
  reasons: Message[]
}

/** What a choice of template would stage. */
export interface TemplatePreview {
  /** Absent for a template without tiers. */
  advice?: TierAdvice
  members: string[]
  /** The titles. */
  tasks: string[]
  /** The template or the profile writes documents only, whatever else is chosen. */
  isAlwaysDocuments: boolean
  /** The captain fills them first. */
  hasBlanks: boolean
}
