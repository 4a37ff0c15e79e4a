// A repository's layout in a few lines, for a member who plans.
import { type Checkout, git, splitNul } from '../git/run-git.ts'

const MOST_LINES = 120

/** Every file of a small repository. Of a larger one, its folders as deep as fits, each with its number of files. */
export async function layoutOf(checkout: Checkout, commit: string): Promise<string> {
  const files = splitNul(await git(checkout, ['ls-tree', '-r', '-z', '--name-only', commit]))
  const linesAt = (depth: number): string[] => {
    const groups = Map.groupBy(files, (file) => file.split('/', depth).join('/'))
    return [...groups].map(([name, own]) => (own[0] === name ? name : `${name}/ (${own.length} files)`))
  }
  const lines = [undefined, 3, 2].map((depth = -1) => linesAt(depth)).find(({ length }) => length <= MOST_LINES)
  return (lines ?? linesAt(1).slice(0, MOST_LINES)).join('\n')
}
