// What a search of a repository's code gives, and the repository at a glance.
import * as z from 'zod'
import type { Translator } from './i18n/translate.ts'

export const LONGEST_CODE_QUERY = 200
export const codeQuery = z.string().trim().min(1).max(LONGEST_CODE_QUERY)

export interface CodeHit {
  path: string
  score: number
  /** The line that matches best, or the first with any text if only the path does. */
  line: number
  snippet: string
  /** Where in the snippet. */
  match: [number, number]
}

export interface CodeSearch {
  commit: string
  hits: CodeHit[]
  /** The files that match, of which `hits` are the best. */
  total: number
}

export interface ProjectOverview {
  commit: string
  files: number
  languages: { name: string; files: number }[]
  manifests: string[]
  entryPoints: string[]
  /** The opening of the README. */
  about: string
  /** Files, and folders with the number of files in each. */
  layout: string[]
}

/** A file's name may hold a line break, and would then pass for two files. */
export function asOneLine(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path
}

/** Labels with their values, for the briefing, the command line and the page alike. */
export function overviewFacts(overview: ProjectOverview, { t }: Translator): [string, string][] {
  const facts: [string, string][] = [
    [t('code.about'), overview.about],
    [t('code.files'), String(overview.files)],
    [t('code.languages'), overview.languages.map(({ name, files }) => `${name} (${files})`).join(', ')],
    [t('code.manifests'), overview.manifests.join(', ')],
    [t('code.entryPoints'), overview.entryPoints.join(', ')],
  ]
  return facts.filter(([, value]) => value)
}

export function overviewText(overview: ProjectOverview, text: Translator): string {
  const facts = overviewFacts(overview, text).map(([label, value]) => text.t('code.fact', { label, value }))
  return [...facts, '', ...overview.layout].join('\n')
}
