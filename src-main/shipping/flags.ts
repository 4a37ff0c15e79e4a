// Finds changes that could make a run's checks pass without its work being right.
import type { Flag } from '#shared/run/delivery.ts'
import { fileIn } from '../git/commits.ts'
import { diffOfFile, listChanges } from '../git/diffs.ts'
import type { Checkout } from '../git/run-git.ts'

const TEST_FILE = /(^|\/)(tests?|__tests__|specs?|e2e)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]+\.py$/
/** Rust keeps its tests beside the code. */
const MAY_HOLD_TESTS = /\.rs$/
const CI_FILE =
  /^(\.github\/workflows|\.circleci|\.buildkite|\.ci|\.husky)\/|^(\.gitlab-ci|\.travis|azure-pipelines|\.pre-commit-config)\.ya?ml$|^Jenkinsfile$/
const TEST_SETTINGS =
  /(^|\/)((jest|vitest|playwright|karma)\.config\.\w+|\.mocharc\.\w+|pytest\.ini|tox\.ini|conftest\.py|noxfile\.py|Makefile)$/
const SKIP =
  /\b(it|test|describe|suite)\.(skip|only|todo)\b|\bx(it|describe|test)\(|\bskip\s*:\s*true|@(pytest\.mark\.(skip|xfail)|unittest\.(skip|expectedFailure))|\b(pytest\.skip|skipTest|t\.Skip\w*)\(|#\[ignore/
const TEST = /^\s*((it|test)(\.\w+)?\(|(async )?def test|func Test|#\[(\w+::)?test\])/
const PYTEST_SETTING = /pytest|addopts|testpaths/

export async function flagsBetween(checkout: Checkout, from: string, to: string): Promise<Flag[]> {
  const flags: Flag[] = []
  for (const { path, oldPath, status } of await listChanges(checkout, from, to)) {
    const flag = (kind: Flag['kind']): void => void flags.push({ kind, path: oldPath ?? path })
    const gained = async (pattern: RegExp): Promise<[added: number, removed: number]> => {
      const diff = await diffOfFile(checkout, from, to, path, oldPath)
      const lines = diff.kind === 'text' ? diff.patch.split('\n').filter((line) => pattern.test(line.slice(1))) : []
      return [lines.filter((line) => line[0] === '+').length, lines.filter((line) => line[0] === '-').length]
    }

    if (CI_FILE.test(oldPath ?? path)) flag('ci')
    else if (TEST_SETTINGS.test(oldPath ?? path)) flag('test-script')
    else if (TEST_FILE.test(oldPath ?? path) && (status === 'deleted' || !TEST_FILE.test(path))) flag('test-deleted')
    else if (TEST_FILE.test(path) || MAY_HOLD_TESTS.test(path)) {
      const [[skipsAdded, skipsRemoved], [added, removed]] = await Promise.all([gained(SKIP), gained(TEST)])
      if (skipsAdded > skipsRemoved) flag('test-skipped')
      else if (removed > added) flag('test-deleted')
    } else if (status === 'modified' && /(^|\/)package\.json$/.test(path)) {
      const [before, after] = await Promise.all(
        [from, to].map(async (tree) => checkingScripts(await fileIn(checkout, tree, path))),
      )
      if (before !== after) flag('test-script')
    } else if (
      status === 'modified' &&
      /(^|\/)(pyproject\.toml|setup\.cfg)$/.test(path) &&
      (await gained(PYTEST_SETTING)).some(Boolean)
    ) {
      flag('test-script')
    }
  }
  return flags
}

function checkingScripts(manifest: string): string {
  try {
    const { scripts = {} } = JSON.parse(manifest) as { scripts?: object }
    return JSON.stringify(Object.entries(scripts).filter(([name]) => /test|lint|check/.test(name)))
  } catch {
    return manifest
  }
}
