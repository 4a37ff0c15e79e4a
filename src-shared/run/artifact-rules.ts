// Holds a Markdown document to the sections that a template asks of it.
import { type Message, message } from '../i18n/message.ts'
import type { ArtifactRule, SectionRule } from './charter.ts'
import type { Artifact, Constraint } from './run.ts'

const HEADING = /^ {0,3}(#{1,6})\s*(.*)$/
const NUMBERING = /^[^\p{L}]*(?:[一二三四五六七八九十]+[、.)]\s*)?/u
const LIST_ITEM = /^ ?(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.*)$/
const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/
const NOTHING = /^(?:|none|n\/?a|tbd|todo|无|暂无|没有|待定)$/
const NONE_WITH_A_REASON = /^(?:none|无|暂无|没有)\s*[.。(—]/
/** Any label but C1, C2, … needs a colon, or "UTF-8 only" would lose its first word. */
const CONSTRAINT_ID = /^[\s*_`[(]*(C-?\d{1,4}|[A-Z]{1,4}-?\d{1,4}(?=[*_`]*[:\])]))\b[\s*_`\]):.、-]*/
const CONSTRAINT_LENGTH = 300

export function inspect(text: string, rule: ArtifactRule | undefined): Pick<Artifact, 'faults' | 'constraints'> {
  const lines = proseLines(text)
  const sections = (rule?.sections ?? []).map((section) => ({ section, body: bodyOf(lines, section) }))
  return {
    faults: sections.flatMap(({ section, body }) => faultOf(rule?.name ?? '', section, body) ?? []),
    constraints: labelled(sections.flatMap(({ section, body }) => (section.covered ? entriesIn(body) : []))),
  }
}

/** An entry with no label gets the first that is free. */
function labelled(entries: readonly string[]): Constraint[] {
  const taken = new Set(entries.map((entry) => CONSTRAINT_ID.exec(entry)?.[1]))
  let number = 0
  const freeId = (): string => (taken.has(`C${++number}`) ? freeId() : `C${number}`)
  return entries.map((entry) => {
    const [label = '', id = freeId()] = CONSTRAINT_ID.exec(entry) ?? []
    return {
      id,
      text: entry
        .slice(label.length, label.length + CONSTRAINT_LENGTH)
        .trimEnd()
        .toWellFormed(),
    }
  })
}

function faultOf(name: string, { heading, column }: SectionRule, body: string[]): Message | undefined {
  const params = { name, heading: heading.join(' / '), column: column?.join(' / ') ?? '' }
  if (body.every((line) => line.trim() === '')) return message('artifact.noSection', params)
  return column && !valuesUnder(body, column).some(saysSomething) ? message('artifact.noColumn', params) : undefined
}

/** Full-width marks become plain ones. A heading inside a code block or a comment is none. */
function proseLines(text: string): string[] {
  let fence: string | undefined
  const lines = text
    .normalize('NFKC')
    .replace(/^\uFEFF|^ {0,3}<!--[^]*?(?:-->|$(?![^]))/gm, '')
    .split(/\r\n?|\n/)
  return lines.filter((line) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1]
    if (mark && fence === undefined) fence = mark
    else if (mark && fence && mark.startsWith(fence)) fence = undefined
    return !mark && fence === undefined
  })
}

/** The lines under every heading that matches, without the headings among them. */
function bodyOf(lines: readonly string[], { heading: names }: SectionRule): string[] {
  let depth: number | undefined
  const headings = lines.filter((line) => HEADING.test(line))
  const [sole, second] = headings.filter((line) => !line.includes('##'))
  // The document's own title may begin with the same word.
  const ownTitle = second === undefined && headings.length > 1 && sole === headings[0] ? sole : undefined
  return lines.filter((line) => {
    const [, marks, title = ''] = HEADING.exec(line) ?? []
    if (!marks) return depth !== undefined
    if (line === ownTitle) return false
    if (depth !== undefined && marks.length <= depth) depth = undefined
    if (names.some((name) => plain(title).replace(NUMBERING, '').startsWith(plain(name)))) depth ??= marks.length
    return false
  })
}

/** In a table's column, or after the label and a colon. */
function valuesUnder(body: readonly string[], labels: readonly string[]): string[] {
  const isLabel = (words: string): boolean => labels.some((label) => plain(words).includes(plain(label)))
  const inTables = tablesIn(body).flatMap(([header = [], ...rows]) => {
    const index = header.findIndex(isLabel)
    return rows.map((row) => row[index] ?? '')
  })
  const inLines = body.flatMap((line) => {
    const parts = line.includes('|') ? [] : line.split(':')
    return parts.slice(1).filter((_, index) => isLabel(parts[index] ?? ''))
  })
  return [...inTables, ...inLines]
}

function entriesIn(body: readonly string[]): string[] {
  const items = body.flatMap((line) => LIST_ITEM.exec(line)?.[1] ?? [])
  const rows = tablesIn(body).flatMap(([, ...others]) => others.map((cells) => cells.join(' ')))
  const listed = [...items, ...rows]
  const entries = listed.length > 0 ? listed : body.map((line) => line.trim())
  return entries.filter((entry) => saysSomething(entry) && !NONE_WITH_A_REASON.test(plain(entry)))
}

/** Each as its header, then its rows. */
function tablesIn(body: readonly string[]): string[][][] {
  const cells = (line = ''): string[] =>
    line
      .replace(/^\s*\||\|\s*$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim())
  const tables: string[][][] = []
  let open: string[][] | undefined
  for (const [index, line] of body.entries()) {
    if (!line.includes('|')) open = undefined
    else if (open) open.push(cells(line))
    else if (TABLE_RULE.test(line)) tables.push((open = [cells(body[index - 1])]))
  }
  return tables
}

const plain = (words: string): string => words.normalize('NFKC').replace(/[*_`]/g, '').trim().toLowerCase()
const saysSomething = (words: string): boolean => !NOTHING.test(plain(words).replace(/[^\p{L}\p{N}/]/gu, ''))
