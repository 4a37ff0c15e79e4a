// Who makes our commits: the user, or we if their git does not know them.
import { commonDirOf } from './loose-refs.ts'
import { type Checkout, git } from './run-git.ts'
import { STANDING_MS } from './standing-git.ts'

const OURSELVES = 'DSH Control Room <control-room@localhost> 0 +0000'
const SECONDS = /\d+(?= [+-]\d{4}$)/

const known = new Map<string, Promise<string[]>>()

/** The author's and the committer's lines of a commit that is made now. */
export async function signatures(checkout: Checkout): Promise<string[]> {
  const repository = commonDirOf(checkout)
  const lines = known.get(repository) ?? read(checkout)
  if (!known.has(repository)) setTimeout(() => known.delete(repository), STANDING_MS).unref()
  known.set(repository, lines)
  return (await lines).map((line) => line.replace(SECONDS, String(Math.floor(Date.now() / 1000))))
}

function read(checkout: Checkout): Promise<string[]> {
  const lineOf = async (role: string): Promise<string> =>
    `${role} ${(await git(checkout, ['var', `GIT_${role.toUpperCase()}_IDENT`], { answers: [128] })) || OURSELVES}`
  return Promise.all(['author', 'committer'].map(lineOf))
}
