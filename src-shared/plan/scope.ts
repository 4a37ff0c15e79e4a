// Write scopes: which paths a contract covers, and whether two contracts could touch the same path.
import picomatch from 'picomatch/posix.js'
import type { Contract } from './plan.ts'

export type Scope = Pick<Contract, 'inScope' | 'outOfScope'>

const GLOB_SYNTAX = /[*?[\]{}()]/
const EVERYTHING = '**'

/** A pattern as people type it (`.\src\`, `./src/`), in the one form that the rules read. */
export function normalizePattern(typed: string): string {
  const segments = typed.normalize('NFC').split(/[\\/]/)
  const kept = segments.filter((segment, index) => segment !== '.' && (segment !== '' || index === 0))
  return kept.join('/') || EVERYTHING
}

export function leavesRepository(pattern: string): boolean {
  return /^(\/|~\/|[a-z]:)/i.test(pattern) || pattern.split('/').includes('..')
}

/** A pattern covers what it names and all below it. It is tried as plain text too, for paths like `app/[id]`. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.filter((pattern) => GLOB_SYNTAX.test(pattern))
  // Brackets and parentheses are common in real folder names, so `app/(shop)/**` gets a literal reading as well.
  const readings = globs.flatMap((glob) => [glob, glob.replace(/[[\]()]/g, '\\$&')])
  const matchesGlob = picomatch(
    readings.flatMap((glob) => (namesFilesOnly(glob) ? [glob] : [glob, `${glob}/**`])),
    { dot: true, nonegate: true },
  )
  return (rawPath) => {
    const path = rawPath.normalize('NFC')
    return patterns.some((pattern) => path === pattern || path.startsWith(`${pattern}/`)) || matchesGlob(path)
  }
}

function namesFilesOnly(pattern: string): boolean {
  return /\*[^/]*\.[\w{},]+$/.test(pattern)
}

/** Never a false "no" for a path that both cover; where globs leave doubt, the answer is "yes". */
export function scopesOverlap(left: Scope, right: Scope): boolean {
  return left.inScope.some((a) =>
    right.inScope.some((b) => patternsOverlap(a, b) && !excludes(left, b) && !excludes(right, a)),
  )
}

function excludes(scope: Scope, pattern: string): boolean {
  return scope.outOfScope.some((excluded) => {
    const folder = excluded.replace(/\/\*\*$/, '')
    return pattern === excluded || (!GLOB_SYNTAX.test(folder) && `${pattern}/`.startsWith(`${folder}/`))
  })
}

function segmentsOf(pattern: string): string[] {
  // Alternatives may hold slashes, so nothing after them can be compared segment by segment.
  const spanning = pattern.search(/[^/]*[{(][^})]*\//)
  if (spanning >= 0) return `${pattern.slice(0, spanning)}${EVERYTHING}`.split('/')
  return namesFilesOnly(pattern) ? pattern.split('/') : [...pattern.split('/'), EVERYTHING]
}

function patternsOverlap(left: string, right: string): boolean {
  const [a, b] = [segmentsOf(left), segmentsOf(right)]
  const tried = new Set<number>()
  const meet = (i: number, j: number): boolean => {
    const position = i * (b.length + 1) + j
    if (i > a.length || j > b.length || tried.has(position)) return false
    tried.add(position)
    const [x, y] = [a[i], b[j]]
    if (x === EVERYTHING || y === EVERYTHING) return meet(i + 1, j) || meet(i, j + 1)
    if (x === undefined || y === undefined) return x === y
    return segmentsMeet(x, y) && meet(i + 1, j + 1)
  }
  return meet(0, 0)
}

function segmentsMeet(left: string, right: string): boolean {
  const [a, b] = [left.split(GLOB_SYNTAX), right.split(GLOB_SYNTAX)]
  if (a.length === 1 && b.length === 1) return left === right
  const start = (parts: string[]): string => parts[0]?.replace(/[!@+]$/, '') ?? ''
  const end = (parts: string[]): string => parts.at(-1) ?? ''
  return (
    (start(a).startsWith(start(b)) || start(b).startsWith(start(a))) &&
    (end(a).endsWith(end(b)) || end(b).endsWith(end(a)))
  )
}
