import { isAtLeast } from '../versions.ts'
import { git } from './run-git.ts'

/** Brings `merge-tree --write-tree`, which merges without a work tree. */
export const OLDEST_GIT = '2.38'

/** Undefined when there is no git. */
export async function gitVersion(): Promise<{ text: string; fit: boolean } | undefined> {
  const output = await git('', ['--version']).catch(() => '')
  const text = /\d+\.\d+\S*/.exec(output)?.[0]
  return text === undefined ? undefined : { text, fit: isAtLeast(text, OLDEST_GIT) }
}
