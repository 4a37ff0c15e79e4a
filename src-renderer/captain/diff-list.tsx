// A change to the plan in words, for its gate. The graph draws the same tasks.
import type { ReactNode } from 'react'
import { itemAt } from '#shared/plan/fields.ts'
import { type Difference, isSame } from '#shared/plan/merge.ts'
import { commandsOf } from '#shared/plan/plan.ts'
import { labelOf, valueText } from '../editor/words.ts'
import { TaskLink } from '../task/task-link.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { ChangeMark } from './change-mark.tsx'
import type { PlanDiff } from './plan-diff.ts'

interface DiffListProps {
  run: string
  diff: PlanDiff
  /** For a gate that lists them itself. */
  omitsNewCommands?: boolean
}

export function DiffList({ run, diff: { before, after, tasks, members }, omitsNewCommands }: DiffListProps): ReactNode {
  const text = useText()
  const { t } = text
  const [was, is] = [new Set(commandsOf(before)), new Set(commandsOf(after))]
  const commands = [...(omitsNewCommands ? was.difference(is) : was.symmetricDifference(is))]
  const memberFacts = (member: Difference): string => {
    const now = itemAt(after, member)
    const keys = member.change === 'added' ? ['role'] : member.keys
    const values = keys.map((key) => `${labelOf(text, 'members', key)}: ${valueText(text, now?.[key])}`)
    return joinFacts(t('captain.diff.member'), ...values)
  }
  const rows = [
    ...[...tasks.values()].map(({ name, change, keys, task, after: contract }) => (
      <Row key={`task ${name}`} change={change} facts={joinFacts(...keys.map((key) => labelOf(text, 'tasks', key)))}>
        <TaskLink run={run} task={contract ?? task} tab="contract" />
      </Row>
    )),
    ...members.map((member) => (
      <Row key={`member ${member.name}`} change={member.change} facts={memberFacts(member)}>
        {member.name}
      </Row>
    )),
    ...commands.map((command) => (
      <Row key={`command ${command}`} change={is.has(command) ? 'added' : 'removed'} facts={t('captain.diff.command')}>
        <code className="whitespace-pre-wrap">{command}</code>
      </Row>
    )),
  ]
  if (!isSame(before.prepare, after.prepare))
    rows.push(
      <Row key="prepare" change="changed">
        {t('captain.diff.prepare')}
      </Row>,
    )
  if (rows.length === 0) return <p>{t('captain.diff.none')}</p>
  return (
    <ul
      aria-label={t('captain.diff.label')}
      className="grid grid-cols-[repeat(auto-fill,minmax(min(16rem,100%),1fr))] gap-x-4 gap-y-1.5"
    >
      {rows}
    </ul>
  )
}

function Row({
  change,
  facts,
  children,
}: Pick<Difference, 'change'> & { facts?: string; children: ReactNode }): ReactNode {
  return (
    <li className="flex items-start gap-1.5">
      <ChangeMark change={change} />{' '}
      <span className="min-w-0 pt-px">
        {children} {facts && <span className="text-muted">· {facts}</span>}
      </span>
    </li>
  )
}
