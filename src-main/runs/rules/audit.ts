// Which changes a contract lets through. The veto before a write and the audit of a hand-in are the same rule.
import { pathMatcher, type Scope } from '#shared/plan/scope.ts'
import type { PathFault } from '#shared/run/run.ts'
import { manifestOfLockfile, splitPath } from './manifests.ts'
import { isSecretFile } from './secret-files.ts'

export function auditChanges(
  scope: Scope,
  changes: readonly { path: string; deleted: boolean; tracked?: boolean }[],
): PathFault[] {
  const declared = pathMatcher(scope.inScope)
  const excluded = pathMatcher(scope.outOfScope)
  const covered = (path: string): boolean => !excluded(path) && (scope.inScope.length === 0 || declared(path))

  // In a monorepo, the lockfile at the root follows the manifest of any package below it.
  const followsManifest = (path: string): boolean => {
    const { folder, name } = splitPath(path)
    const manifest = manifestOfLockfile(name)
    if (manifest === undefined || excluded(path)) return false
    const below = changes.filter((other) => other.path.startsWith(folder) && splitPath(other.path).name === manifest)
    return covered(folder + manifest) || below.some((other) => covered(other.path))
  }

  return changes.flatMap(({ path, deleted, tracked }): PathFault[] => {
    if (path.includes('\uFFFD')) return [{ path, fault: 'unreadable-name' }]
    if (path.endsWith('/') || /(^|\/)\.git(\/|$)/i.test(path)) return [{ path, fault: 'nested-repository' }]
    // A file that the repository already holds, and that a person has named in the scope, is theirs to judge.
    const isNamed = tracked && scope.inScope.includes(path)
    if (!deleted && !isNamed && isSecretFile(path)) return [{ path, fault: 'secret' }]
    return covered(path) || followsManifest(path) ? [] : [{ path, fault: 'out-of-scope' }]
  })
}

// An attribute can make markers longer than the usual seven.
const OUR_MARKER = /^(<{7,}|>{7,}) [0-9a-f]{40}/m
const OUR_OPENING_MARKERS = /^<{7,} [0-9a-f]{40}/gm
const ANY_MARKERS = /^(<{7,}|>{7,})( |\r?$)|^={7,}\r?$/gm

/** Ignored paths that a scope asks for. With nothing else changed, they were probably meant to land. */
export function ignoredInScope({ inScope }: Scope, ignored: readonly string[]): string[] {
  return ignored.filter((entry) => inScope.some((pattern) => `${pattern}/`.startsWith(entry.replace(/\/?$/, '/'))))
}

/** Lines that only look like markers, such as a heading's underline, may stay if they were there before the conflict. */
export function keepsMarkers(text: string, asHandedBack: string): boolean {
  const count = (within: string, pattern: RegExp): number => within.match(pattern)?.length ?? 0
  const lookalikes = count(asHandedBack, ANY_MARKERS) - 3 * count(asHandedBack, OUR_OPENING_MARKERS)
  return OUR_MARKER.test(text) || count(text, ANY_MARKERS) > lookalikes
}
