// How a cycle's objective and guidance reach members, so that long work does not drift.
import { isFinished } from '#shared/run/lookup.ts'
import { openCycleOn, runOf, subjectOf } from '#shared/workbench/cycle-rules.ts'
import type { Cycle } from '#shared/workbench/cycles.ts'
import type { Adviser } from '../../runs/advisers.ts'
import type { Decision } from '../../runs/rules/decision.ts'
import { post } from '../../runs/rules/posts.ts'
import { bullets, section } from '../../runs/rules/prose.ts'
import type { Records } from '../../store/records.ts'

export function runIdOf(records: Records, cycle: Cycle): string | undefined {
  return runOf(cycle, records.find('card', cycle.card ?? ''))
}

export function cycleAdviser(records: Records): Adviser {
  return {
    sections(run) {
      const cycle = openCycleOn(records.all('cycle'), subjectOf(run))
      if (!cycle) return []
      return [
        // Every briefing begins with the goal.
        section('What all of this work is for', cycle.objective === run.goal.trim() ? undefined : cycle.objective),
        section('Guidance from the person, newest last', bullets(cycle.guidance.map(({ text }) => text))),
      ].filter(Boolean)
    },
  }
}

/** A member with no seat yet has its briefing still to come. */
export function tellMembersAtWork(text: string): Decision {
  return (run) =>
    run.tasks
      .filter((task) => task.attempt?.seat && !isFinished(task))
      .flatMap((task) => post(run, task, 'message', text))
}
