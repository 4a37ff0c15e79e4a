// What a lane could not reproduce, refused before any model is paid to find that out.
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type Checkout, git, splitNul } from '../git/run-git.ts'
import { submodulesIn } from '../git/submodules.ts'

export async function requireSupported(checkout: Checkout, commit: string): Promise<void> {
  const [submodules, lfsRules, lfsFilter] = await Promise.all([
    submodulesIn(checkout, commit),
    git(checkout, ['grep', '-z', '-l', '-E', '^[^#]*filter=lfs', commit, '--', ':(glob)**/.gitattributes'], {
      answers: [1],
    }),
    git(checkout, ['config', '--get', 'filter.lfs.smudge'], { answers: [1] }),
  ])
  const problems: Message[] = []
  const missing = submodules.filter(({ clone }) => !clone).map(({ place }) => place)
  if (missing.length > 0) problems.push(message('repository.submodules', { paths: missing }))
  if (lfsRules && !lfsFilter) {
    problems.push(
      message('repository.lfs', { paths: splitNul(lfsRules).map((entry) => entry.slice(commit.length + 1)) }),
    )
  }
  if (problems.length > 0) throw new Refusal('input', problems)
}
