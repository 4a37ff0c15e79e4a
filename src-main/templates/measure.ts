import { headCommit, type Repository } from '../git/repository.ts'
import { git, splitNul } from '../git/run-git.ts'
import type { CodeSize } from './tiers.ts'

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|mm?|[ch](?:pp|xx)?|cc|[cf]s|dart|exs?|erl|hs|clj|ml|lua|r|jl|pl|zig|sol|sh|ps1|sql|s?css|html?)$/i

/** The source files of the last commit. Undefined before the first. */
export async function measureCode(repository: Repository): Promise<CodeSize | undefined> {
  const commit = await headCommit(repository)
  if (!commit) return undefined
  const rows = splitNul(await git(repository, ['ls-tree', '-r', '-l', '-z', commit])).filter((row) => CODE.test(row))
  // A row is the mode, the type, the object, the size and the path. A submodule has no size.
  return { files: rows.length, bytes: rows.reduce((sum, row) => sum + (Number(row.split(/\s+/, 4)[3]) || 0), 0) }
}
