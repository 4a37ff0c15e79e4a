// Agent cycles. Each follows one errand, which is the record of it: the cycle is made, closed or dropped to match.
import { randomBytes } from 'node:crypto'
import { message } from '#shared/i18n/message.ts'
import { Refusal, refuseIf } from '#shared/problem.ts'
import type { Run } from '#shared/run/run.ts'
import { cut } from '#shared/text.ts'
import { CYCLE_LIMITS, type MemberTurns, REFLECTION_TASK, titleFrom } from '#shared/workbench/cycles.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { answerOf, readyErrand } from '../../runs/errands.ts'
import type { RunBook } from '../../runs/run-book.ts'
import type { Records } from '../../store/records.ts'
import { describeRecentWork, RECENT_WORK_BUDGET } from './recent-work.ts'
import { type Stint, totalTurns } from './turns.ts'

export class Reflections {
  readonly #records: Records
  readonly #book: RunBook
  /** Oldest first. */
  readonly #stints: () => Stint[]

  constructor(records: Records, book: RunBook, stints: () => Stint[]) {
    this.#records = records
    this.#book = book
    this.#stints = stints
    records.guard('cycle', (next, previous) => {
      const isKept =
        previous?.member && (previous.phase === 'done' || book.find(previous.run ?? '')?.phase === 'active')
      refuseIf(!next && isKept ? message('cycles.refused.kept') : undefined)
    })
    book.on('change', ({ after }) => this.#follow(after))
    // What the last engine may not have lived to do.
    const open = records.all('cycle').filter(({ member, phase }) => member && phase !== 'done')
    for (const run of [...book.unsettled(), ...open.flatMap((cycle) => book.find(cycle.run ?? '') ?? [])])
      this.#follow(run)
  }

  turnsOfMembers(): MemberTurns[] {
    const byMember = Map.groupBy(this.#stints(), ({ member }) => member)
    return [...byMember].map(([member, stints]) => ({ member, turns: this.#unreflected(member, stints) }))
  }

  async ask(id: string): Promise<Stored<'cycle'>> {
    const member = this.#records.get('member', id)
    const { name } = member
    if (member.isRetired) throw new Refusal('input', message('cycles.refused.retired', { name }))
    const stints = this.#stints().filter((stint) => stint.member === id)
    const work = recent(stints, this.#unreflected(id, stints)).map((one) => ({ ...one, run: this.#book.get(one.run) }))
    const workspace = work.at(-1)?.run.workspace
    if (!workspace) throw new Refusal('input', message('cycles.refused.noWork', { name }))

    const origin = { kind: 'reflection', id: randomBytes(6).toString('hex'), key: String(totalTurns(stints)) } as const
    const title = this.#book.moment().say(message('cycles.agents.task', { name }))
    const description = describeRecentWork(work)
    const start = await readyErrand(this.#book, {
      origin,
      member,
      workspace,
      task: REFLECTION_TASK,
      title,
      description,
    })
    const underWay = this.#records.all('cycle').find((cycle) => cycle.member === id && cycle.phase !== 'done')
    if (underWay) return underWay
    start()
    return this.#records.get('cycle', origin.id)
  }

  #unreflected(member: string, stints: Stint[]): number {
    const last = this.#records.all('cycle').findLast((cycle) => cycle.member === member && cycle.phase === 'done')
    return Math.max(0, totalTurns(stints) - (last?.turns ?? 0))
  }

  #follow(run: Run): void {
    const { origin, goal, workspace, identities = {} } = run
    if (origin?.kind !== 'reflection' || this.#records.find('cycle', origin.id)?.phase === 'done') return
    if (run.phase === 'discarded') return this.#records.delete('cycle', origin.id)
    const [member] = Object.values(identities)
    const beginning = { title: titleFrom(goal), objective: goal, workspace, member, turns: Number(origin.key) }
    this.#records.create('cycle', { ...beginning, run: run.id, phase: 'act' }, origin.id)
    const answer = answerOf(run)
    // A person may have skipped the task, which leaves no retrospective.
    if (answer === undefined) return run.phase === 'delivered' ? this.#records.delete('cycle', origin.id) : undefined
    const retrospective = cut(answer, CYCLE_LIMITS.retrospective - 1)
    this.#records.update('cycle', origin.id, { phase: 'done', retrospective, closedAt: this.#book.moment().now })
  }
}

/** The newest runs that hold `turns` turns between them, and always the last. */
function recent(stints: Stint[], turns: number): Stint[] {
  return stints
    .slice(-RECENT_WORK_BUDGET.runs)
    .filter((_, index, all) => totalTurns(all.slice(index + 1)) < (turns || 1))
}
