// What a person asks of their cycles.
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal, refuseIf } from '#shared/problem.ts'
import { isErrand } from '#shared/run/progress.ts'
import { faultIn, moved, openCycleOn, type Subject, subjectOf, whyNot } from '#shared/workbench/cycle-rules.ts'
import { type Cycle, titleFrom } from '#shared/workbench/cycles.ts'
import type { Stored } from '#shared/workbench/records.ts'
import type { RunBook } from '../../runs/run-book.ts'
import type { Records } from '../../store/records.ts'
import { runIdOf, tellMembersAtWork } from './guidance.ts'

export class CycleDesk {
  readonly #records: Records
  readonly #book: RunBook

  constructor(records: Records, book: RunBook) {
    this.#records = records
    this.#book = book
    records.guard('cycle', (next, previous) => refuseIf(next && faultIn(next, previous)))
    records.guard('card', (next, previous) => {
      if (!next && openCycleOn(records.all('cycle'), { card: previous?.id }))
        refuseIf(message('cycles.refused.followed'))
    })
  }

  start(subject: Subject): Stored<'cycle'> {
    const fields = this.#beginningOf(subject)
    return openCycleOn(this.#records.all('cycle'), fields) ?? this.#records.create('cycle', fields)
  }

  move({ cycle: id, revision, to, guidance }: ApiInput<'moveCycle'>): Stored<'cycle'> {
    const cycle = this.#records.get('cycle', id)
    refuseIf(whyNot(cycle, to))
    const changes = { ...moved(cycle, to, this.#book.moment().now), ...(guidance && this.#guided(cycle, guidance)) }
    // A closed cycle keeps to the run that it judged, whatever becomes of its card.
    const run = to === 'done' ? runIdOf(this.#records, cycle) : cycle.run
    const after = this.#records.update('cycle', id, { ...changes, run }, revision)
    if (guidance) this.#tell(after, guidance)
    return after
  }

  guide(id: string, text: string): void {
    this.#tell(this.#records.update('cycle', id, this.#guided(this.#records.get('cycle', id), text)), text)
  }

  withdraw(id: string, text: string): void {
    this.#records.update('cycle', id, { guidance: without(this.#records.get('cycle', id), text) })
  }

  #guided(cycle: Cycle, text: string): Pick<Cycle, 'guidance'> {
    return { guidance: [...without(cycle, text), { at: this.#book.moment().now, text }] }
  }

  #tell(cycle: Cycle, text: string): void {
    const run = runIdOf(this.#records, cycle)
    if (run && this.#book.find(run)) this.#book.decide(run, tellMembersAtWork(text))
  }

  #beginningOf({ run: runId, card: cardId }: Subject): Subject & Pick<Cycle, 'title' | 'objective' | 'workspace'> {
    const run = runId === undefined ? undefined : this.#book.get(runId)
    const card = this.#records.find('card', cardId ?? (run && subjectOf(run).card) ?? '')
    if (card) {
      const { id, title, workspace } = card
      return { card: id, title: titleFrom(title), objective: title, workspace }
    }
    if (!run) throw new Refusal('input', message('cycles.refused.noSubject'))
    if (isErrand(run)) throw new Refusal('input', message('cycles.refused.errand'))
    return { run: run.id, title: titleFrom(run.goal), objective: run.goal, workspace: run.workspace }
  }
}

const without = ({ guidance }: Cycle, text: string): Cycle['guidance'] => guidance.filter((one) => one.text !== text)
