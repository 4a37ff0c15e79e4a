// From a plan to a run that waits at its plan gate.
import type { DshName } from '#shared/dsh.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { staff } from '#shared/plan/staffing.ts'
import type { Charter } from '#shared/run/charter.ts'
import { newTask } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { NO_SETUP, type Setup } from '#shared/setup.ts'

export const BRANCH_FOLDER = 'dsh-run'

interface Staging {
  id: string
  dsh: DshName
  workspace: string
  repository: string
  /** Git cannot have both a branch of our folder's name and branches in that folder. */
  isFolderTaken?: boolean
  base: Run['base']
  setup?: Setup
  charter?: Charter
  now: number
}

export function newRun(
  plan: Plan,
  { id, dsh, workspace, repository, isFolderTaken, base, setup = NO_SETUP, charter, now }: Staging,
): Run {
  const { candidates } = staff(plan)
  const words = plan.goal.toLowerCase().match(/[a-z0-9]{1,20}/g) ?? []
  return {
    ...plan,
    id,
    revision: 0,
    dsh,
    workspace,
    repository,
    planRevision: 0,
    formerMembers: [],
    tasks: plan.tasks.map((contract) => newTask(contract, candidates.get(contract.id) ?? [])),
    posts: [],
    gates: [],
    phase: 'staged',
    paused: false,
    delivering: false,
    setup,
    charter,
    wishes: {},
    flags: [],
    baselines: [],
    archived: false,
    base,
    upstream: base.commit,
    branch: `${BRANCH_FOLDER}${isFolderTaken ? '-' : '/'}${[...words.slice(0, 4), id].join('-')}`,
    head: base.commit,
    finalChecks: [],
    waivedCommits: [],
    activeMs: 0,
    createdAt: now,
  }
}
