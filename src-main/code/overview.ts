// A repository at a glance, in about 4 kB. It needs no index: it reads the file list, the README and package.json.
import { posix } from 'node:path'
import * as z from 'zod'
import { asOneLine, type ProjectOverview } from '#shared/code.ts'
import { cut } from '#shared/text.ts'
import { textsOf } from '../git/blobs.ts'
import type { Checkout } from '../git/run-git.ts'
import { declaresDependencies } from '../runs/rules/manifests.ts'
import { filesWithoutSecrets, isWorthReading } from './files.ts'
import { languageOf, languagesOf } from './languages.ts'
import { fitting, layoutOf } from './layout.ts'
import { inSlices } from './slices.ts'

const BYTES = { layout: 2400, manifests: 300, entryPoints: 300 }
const ABOUT_LENGTH = 300
const LONGEST_MENU_ITEM = 10
const README = /^readme(\.(md|markdown|rst|txt))?$/i
const ENTRY_POINT = /(^|\/)(main|__main__|Program)\.\w+$|^(src\/)?(index|app|cli|server|lib|manage)\.\w+$|^bin\/[^/]+$/
const ASIDE = /(^|\/)(tests?|e2e|examples?|fixtures|testdata|vendor|bench)\//
/** Headings, badges, HTML, tables, rules and directives say nothing of what a project is. */
const NOT_PROSE = /^\s*(#|\[?!\[|<|\||\.\. |\[[^\]]*\]:|[-=~*]{3,}\s*$)/
const LINK = /\[([^\]]*)\]\([^)]*\)/g

const targets = z
  .union([z.string().transform((file) => [file]), z.record(z.string(), z.string()).transform(Object.values<string>)])
  .catch([])
const packageSchema = z.object({ bin: targets, main: targets })

export async function overviewOf(checkout: Checkout, commit: string): Promise<ProjectOverview> {
  const files = await filesWithoutSecrets(checkout, commit)
  const paths = files.map(({ path }) => path)
  const [manifests, entryPoints]: [string[], string[]] = [[], []]
  await inSlices(files, (file) => {
    const { path } = file
    if (ASIDE.test(path) || !isWorthReading(file)) return
    if (declaresDependencies(path)) manifests.push(asOneLine(path))
    if (ENTRY_POINT.test(path) && languageOf(path)) entryPoints.push(asOneLine(path))
  })
  const [readme = '', manifest = ''] = await Promise.all(
    [README, /^package\.json$/].map(async (name) => {
      const file = files.find((one) => name.test(one.path) && isWorthReading(one))
      return file && (await textsOf(checkout, [file.blob])).get(file.blob)
    }),
  )
  return {
    commit,
    files: files.length,
    languages: languagesOf(paths),
    manifests: fitting(shallowFirst(manifests), BYTES.manifests),
    entryPoints: fitting([...new Set([...declaredIn(manifest), ...shallowFirst(entryPoints)])], BYTES.entryPoints),
    about: openingOf(readme),
    layout: layoutOf(paths, BYTES.layout),
  }
}

function shallowFirst(paths: string[]): string[] {
  return paths.toSorted((a, b) => a.split('/').length - b.split('/').length)
}

function declaredIn(packageJson: string): string[] {
  try {
    const { bin, main } = packageSchema.parse(JSON.parse(packageJson))
    return [...bin, ...main].map((file) => asOneLine(posix.normalize(file)))
  } catch {
    return []
  }
}

/** Links with at most a word between bars, as in `English | [中文](README.zh.md)`. */
function isMenu(paragraph: string): boolean {
  const items = paragraph.slice(0, 10 * ABOUT_LENGTH).split(/[|｜·•]/)
  const bare = items.map((item) => item.replace(LINK, '').replace(/[*/\s-]/g, ''))
  return paragraph.includes('](') && bare.every((rest) => rest.length <= (items.length > 1 ? LONGEST_MENU_ITEM : 0))
}

/** The first paragraph of prose. */
function openingOf(readme: string): string {
  const paragraphs = readme
    .replace(/\r\n?/g, '\n')
    .split(/^```.*$/m)
    .filter((_, index) => index % 2 === 0)
    .flatMap((prose) => prose.replace(/^.+\n[-=~]{3,}$/gm, '').split(/\n[ \t]*\n/))
    .map((paragraph) => paragraph.split('\n').filter((line) => line.trim() && !NOT_PROSE.test(line)))
  const opening = (paragraphs.find((lines) => lines.length > 0 && !isMenu(lines.join(' '))) ?? [])
    .join(' ')
    .slice(0, 10 * ABOUT_LENGTH)
  const plain = opening.replace(LINK, '$1').replace(/^> |\*\*|`/g, '')
  return cut(plain.replace(/\s+/g, ' ').trim(), ABOUT_LENGTH)
}
