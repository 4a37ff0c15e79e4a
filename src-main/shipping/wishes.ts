// What a person can choose at delivery, and whether what they chose can be done.
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { DeliveryChoices, DeliveryWishes } from '#shared/run/delivery.ts'
import type { Run } from '#shared/run/run.ts'
import { readBranch } from '../git/branches.ts'
import { type Checkout, git, runGit } from '../git/run-git.ts'
import { hasGh, remotesOf } from './publish.ts'
import { messagesOf } from './recommit.ts'

export async function deliveryChoices(checkout: Checkout, run: Run): Promise<DeliveryChoices> {
  const newOnBase = ['rev-list', '--count', `refs/heads/${run.base.branch}`, `^${run.head}`, '--']
  const [messages, remotes, gh, behind] = await Promise.all([
    messagesOf(checkout, run),
    remotesOf(checkout),
    hasGh(),
    git(checkout, newOnBase, { answers: [128] }),
  ])
  return { ...messages, remotes, hasGh: gh, behind: Number(behind) }
}

export async function checkWishes(checkout: Checkout, run: Run, { branch, push }: DeliveryWishes): Promise<void> {
  const faults: Message[] = []
  if (branch !== undefined && branch !== run.branch) {
    const isValid =
      !branch.startsWith('-') &&
      (await runGit(checkout, ['check-ref-format', `refs/heads/${branch}`], { answers: [1] })).code === 0
    if (!isValid) faults.push(message('problem.badBranch', { name: branch }))
    else if (await readBranch(checkout, branch)) faults.push(message('gate.obstacle.branch-taken', { name: branch }))
  }
  if (push && !(await remotesOf(checkout)).includes(push.remote))
    faults.push(message('problem.noRemote', { name: push.remote }))
  if (push?.pullRequest && !(await hasGh())) faults.push(message('problem.noGh'))
  if (faults.length > 0) throw new Refusal('input', faults)
}
