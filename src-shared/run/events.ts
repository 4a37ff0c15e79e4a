// Everything that can happen to a run. These are stored, so a change of shape needs a migration.
import type { Contract, Plan } from '../plan/plan.ts'
import type { Delivered, DeliveryWishes, Flag } from './delivery.ts'
import type { Answer, GateSubject } from './gate.ts'
import type {
  Artifact,
  Attempt,
  Check,
  Cue,
  HandIn,
  Objection,
  Post,
  Run,
  Seat,
  Task,
  TaskState,
  Usage,
} from './run.ts'
import type { Submission } from './submission.ts'

export interface PlanRevision extends Omit<Plan, 'tasks'> {
  /** The ids of all the tasks that the plan now has. */
  order: string[]
  /** Only those that are new or differ. */
  tasks: (Contract & Pick<Task, 'candidates'>)[]
}

export type RunFact =
  | { type: 'run.staged'; run: Run }
  | { type: 'run.approved'; commit: string }
  | { type: 'run.paused'; paused: boolean }
  | { type: 'run.archived'; archived: boolean }
  | { type: 'run.clocked'; ms: number; tasks: string[] }
  | { type: 'task.amended'; task: string; terms: Partial<Contract> }
  | { type: 'run.caught-up'; commit: string }
  | { type: 'plan.revised'; revision: PlanRevision; before?: Plan }
  | { type: 'post.added'; post: Omit<Post, 'id' | 'at'> }
  | { type: 'post.delivered'; post: string; request: string }
  | { type: 'run.head-moved'; commit: string }
  | { type: 'run.checked' | 'run.baselined'; check: Check }
  | { type: 'run.waived'; commit: string }
  | { type: 'run.ready'; flags: Flag[] }
  | { type: 'run.recommitted'; key: string; commit: string }
  | { type: 'run.delivering'; delivering: boolean; wishes?: DeliveryWishes }
  | { type: 'run.ended'; phase: 'delivered' | 'discarded'; delivered?: Delivered }
  | { type: 'gate.opened'; gate: string; subject: GateSubject }
  | { type: 'gate.updated'; gate: string; subject: GateSubject }
  | { type: 'gate.closed'; gate: string; answer?: Answer; note?: string }
  | { type: 'gate.used'; gate: string; request: string }
  | { type: 'task.added'; task: Task }
  | { type: 'task.rewired'; task: string; dependsOn: string[] }
  | { type: 'task.moved'; task: string; state: TaskState }
  | { type: 'attempt.started'; task: string; attempt: string; member: string }
  | { type: 'attempt.prepared'; task: string; check: Check }
  | { type: 'attempt.seated'; task: string; seat: Seat; conflict?: Attempt['conflict'] }
  | { type: 'attempt.cued'; task: string; cue: Cue }
  | { type: 'attempt.stopped' | 'attempt.retired'; task: string; attempt: string }
  | { type: 'attempt.metered'; task: string; attempt: string; meter: string; usage: Usage & { model: string } }
  | { type: 'attempt.shelved'; task: string; attempt: string; shelved: NonNullable<Attempt['shelved']> }
  | { type: 'artifact.written'; task: string; artifact: Omit<Artifact, 'at'> }
  | { type: 'hand-in.malformed' | 'hand-in.approved'; task: string }
  | {
      type: 'hand-in.received'
      task: string
      handIn: string
      submission: Submission
      artifact?: HandIn['artifact']
      added?: string[]
      byPerson?: boolean
      waived?: string[]
    }
  | { type: 'hand-in.overruled'; task: string; submission: Submission }
  | { type: 'hand-in.committed'; task: string; work: NonNullable<HandIn['work']> }
  | { type: 'hand-in.merged'; task: string; merged: NonNullable<HandIn['merged']> }
  | { type: 'hand-in.checked'; task: string; check: Check }
  | { type: 'hand-in.settled'; task: string; result: NonNullable<HandIn['result']>; objection?: Objection }

export type RunEvent = RunFact & { at: number }
