// Who may take which task, and whether they may change files while they do.
import type { Contract, Member, Plan } from './plan.ts'

const READING_ROLES = new Set(['reviewer', 'sec', 'auditor'])
const BUILDING_KINDS = new Set<Contract['kind']>(['implementation', 'repair', 'integration'])

export function mayWrite({ tools }: Pick<Member, 'tools'>): boolean {
  return !tools || tools.includes('write') || tools.includes('edit')
}

/** Whether the task would change files in the hands of a member who may. */
export function asksForChanges({
  kind,
  inScope,
  artifacts,
}: Pick<Contract, 'kind' | 'inScope' | 'artifacts'>): boolean {
  if (kind === 'review' || kind === 'plan' || kind === 'approval') return false
  // A verification that could change anything could change what it verifies.
  return inScope.length > 0 || (kind !== 'verification' && !artifacts?.length)
}

export function changesFiles(
  task: Pick<Contract, 'kind' | 'inScope' | 'artifacts'>,
  member: Pick<Member, 'role' | 'tools'>,
): boolean {
  if (!asksForChanges(task) || !mayWrite(member)) return false
  return BUILDING_KINDS.has(task.kind) || task.inScope.length > 0 || !READING_ROLES.has(member.role)
}

/** With nobody named, reviews go to reviewers and other work to the rest, where the team has any. */
export function suitedMembers(task: Contract, members: readonly Member[]): string[] {
  const named = (fits: (member: Member) => boolean): string[] => members.filter(fits).map((member) => member.name)
  if (task.member !== undefined) return named((member) => member.name === task.member)
  if (task.role !== undefined) return named((member) => member.role === task.role)
  const isAble = (member: Member): boolean => !asksForChanges(task) || mayWrite(member)
  const isInRole = (member: Member): boolean => READING_ROLES.has(member.role) === (task.kind === 'review')
  const choices = [named((member) => isAble(member) && isInRole(member)), named(isAble), named(() => true)]
  return choices.find((names) => names.length > 0) ?? []
}

interface Staffing {
  /** By task id, the names of those who may take it. */
  candidates: Map<string, string[]>
  /** Reviews that could only go to an author of the work. */
  selfReviews: string[]
}

/** Each review gets one member set aside, who is kept off the work that it reviews, so a review can always be given. */
export function staff({ tasks, members }: Pick<Plan, 'tasks' | 'members'>): Staffing {
  const candidates = new Map(tasks.map((task) => [task.id, suitedMembers(task, members)]))
  const of = (id: string): string[] => candidates.get(id) ?? []
  const selfReviews: string[] = []
  const reviews = tasks.filter((task) => task.reviews.length > 0 && of(task.id).length > 0)
  for (const review of reviews.toSorted((a, b) => of(a.id).length - of(b.id).length)) {
    const canBeSpared = (name: string): boolean =>
      review.reviews.every((id) => of(id).length !== 1 || of(id)[0] !== name)
    const isOpenToAll = review.member === undefined && review.role === undefined
    if (isOpenToAll && !of(review.id).some(canBeSpared))
      candidates.set(
        review.id,
        members.map((member) => member.name),
      )
    const reviewer = of(review.id).findLast(canBeSpared)
    if (reviewer === undefined) selfReviews.push(review.id)
    for (const id of review.reviews) {
      candidates.set(
        id,
        of(id).filter((name) => name !== reviewer),
      )
    }
  }
  const modelOf = new Map(members.map(({ name, model }) => [name, model?.toLowerCase()]))
  for (const review of reviews) {
    // The first who is free takes it, so those come first who do not share the authors' blind spots.
    const authors = new Set(review.reviews.flatMap(of).map((name) => modelOf.get(name)))
    const isAlike = (name: string): number => Number(authors.has(modelOf.get(name)))
    candidates.set(
      review.id,
      of(review.id).toSorted((a, b) => isAlike(a) - isAlike(b)),
    )
  }
  return { candidates, selfReviews }
}
