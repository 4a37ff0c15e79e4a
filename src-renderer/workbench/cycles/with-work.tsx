import type { ReactNode } from 'react'
import type { Run } from '#shared/run/run.ts'
import { factsOf, type RunFacts } from '#shared/workbench/run-facts.ts'
import { useRun } from '../../state/live-runs.ts'

export interface Work {
  run: Run
  facts: RunFacts
}

interface WithWorkProps {
  /** Absent on the cycle of a card that no member has. */
  run?: string
  children: (work?: Work) => ReactNode
}

/** Follows the run of a cycle, live. */
export function WithWork({ run, children }: WithWorkProps): ReactNode {
  return run ? <Followed id={run}>{children}</Followed> : children()
}

function Followed({ id, children }: Pick<WithWorkProps, 'children'> & { id: string }): ReactNode {
  const { run, refusal } = useRun(id)
  return run ? children({ run, facts: factsOf(run) }) : refusal && children()
}
