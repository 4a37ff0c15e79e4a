// What can be wrong between the tasks of a plan, once each of them has been read.
import { type Message, message } from '../i18n/message.ts'
import { approvalAfter } from './approval.ts'
import { sortGraph } from './graph.ts'
import type { Contract, Plan } from './plan.ts'
import { asksForChanges, mayWrite, staff } from './staffing.ts'

interface GraphFault {
  id: string
  key: keyof Contract
  message: Message
}

export function* graphFaults(plan: Plan): Iterable<GraphFault> {
  const { tasks, members } = plan
  for (const cycle of sortGraph(tasks).cycles) {
    const [id = ''] = cycle
    yield { id, key: 'dependsOn', message: message('plan.cycle', { cycle: [...cycle, id].join(' → ') }) }
  }
  const judges = new Set(tasks.filter((task) => task.kind === 'review' || task.reviews.length > 0).map(({ id }) => id))
  for (const { id, reviews } of tasks) {
    const name = reviews.find((reviewed) => judges.has(reviewed))
    if (name !== undefined) yield { id, key: 'reviews', message: message('plan.reviewOfReview', { id, name }) }
  }
  const { candidates, selfReviews } = staff(plan)
  for (const id of selfReviews) yield { id, key: 'reviews', message: message('plan.selfReview', { id }) }

  const readers = members.filter((member) => !mayWrite(member)).map(({ name }) => name)
  for (const task of tasks) {
    const { id, kind, inScope } = task
    const name = readers.find((reader) => candidates.get(id)?.includes(reader))
    if (name !== undefined && inScope.length > 0 && asksForChanges(task))
      yield { id, key: 'inScope', message: message('plan.cannotWrite', { id, name }) }
    if (kind === 'plan' && !approvalAfter(tasks, id))
      yield { id, key: 'kind', message: message('plan.noApproval', { id }) }
  }
}
