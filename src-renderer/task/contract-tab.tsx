import type { ReactNode } from 'react'
import { constraintsOf, isSameName } from '#shared/run/artifacts.ts'
import { isCaptains } from '#shared/run/captain.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { ArtifactLinks } from '../artifacts/artifact-links.tsx'
import { phaseName } from '../captain/phase-words.ts'
import { PendingChange } from '../captain/task-change.tsx'
import { CodeList } from '../components/code-list.tsx'
import { Section } from '../components/layout.tsx'
import { LateMarkdown } from '../components/late-markdown.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { standingsOf } from '../run/standing.ts'
import { hrefOf } from '../state/location.ts'
import { useDshConnected } from '../state/snapshot.ts'
import { listFormatFor } from '../text/intl.ts'
import { useText } from '../text/use-text.ts'
import { ContractHistory } from './contract-history.tsx'

export function ContractTab({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const { t, language } = text
  const isApproval = task.kind === 'approval'
  const captains = isCaptains(task) ? run.tasks.filter((other) => isCaptains(other) && other.id !== task.id) : []
  const dependents = run.tasks.filter((other) => other.dependsOn.includes(task.id)).map(({ id }) => id)
  const candidates = listFormatFor(language, 'or').format(task.candidates)
  return (
    <>
      <PendingChange run={run} task={task.id} />
      {isApproval && <p className="text-muted">{t('captain.approval.explained')}</p>}
      {task.objective && (
        <Section title={t('ui.contract.objective')}>
          <LateMarkdown text={task.objective} />
        </Section>
      )}
      {task.description && (
        <Section title={t(isCaptains(task) ? 'captain.diff.youAsked' : 'ui.contract.description')}>
          <LateMarkdown text={task.description} />
        </Section>
      )}
      {task.acceptance.length > 0 && (
        <Section title={t('ui.contract.acceptance')}>
          <ul className="list-disc space-y-0.5 pl-4">
            {task.acceptance.map((criterion, index) => (
              <li key={index}>
                <LateMarkdown text={criterion} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Covers run={run} ids={task.covers} />
      {task.artifacts && (
        <Section title={t('ui.contract.artifacts')}>
          <ArtifactLinks run={run.id} names={task.artifacts} />
        </Section>
      )}
      {!isApproval && (
        <Section title={t('ui.contract.inScope')}>
          <Scope task={task} />
        </Section>
      )}
      {task.outOfScope.length > 0 && (
        <Section title={t('ui.contract.outOfScope')}>
          <CodeList items={task.outOfScope} />
        </Section>
      )}
      {task.verify.length > 0 && (
        <Section title={t('ui.contract.verify')}>
          <CodeList items={task.verify} />
        </Section>
      )}
      {task.needsAcceptance && <p>{t('ui.contract.needsAcceptance')}</p>}
      <ContractHistory task={task} />
      <TaskLinks run={run} title={t('ui.contract.reviews')} ids={task.reviews} />
      <TaskLinks
        run={run}
        title={t('ui.contract.dependsOn')}
        ids={task.dependsOn.filter((id) => !task.reviews.includes(id))}
      />
      <TaskLinks run={run} title={t('ui.contract.dependents')} ids={dependents} />
      <TaskLinks run={run} title={t('captain.otherWork')} ids={captains.map(({ id }) => id)} />
      {!isApproval && (
        <Section title={t('ui.contract.member')}>
          <p>{task.attempt?.member ?? (candidates || (task.role ?? t('ui.task.anyMember')))}</p>
        </Section>
      )}
      {task.phase && (
        <Section title={t('ui.contract.phase')}>
          <p>{phaseName(text, task.phase)}</p>
        </Section>
      )}
      <Section title={t('ui.contract.id')}>
        <p>
          <code>{task.id}</code> · {t(`ui.task.kind.${task.kind}`)}
        </p>
      </Section>
    </>
  )
}

function Scope({ task: { kind, inScope } }: { task: Task }): ReactNode {
  const { t } = useText()
  if (kind === 'review') return <p>{t('ui.contract.nothing')}</p>
  if (kind === 'plan') return <p>{t('ui.contract.readsOnly')}</p>
  return inScope.length > 0 ? <CodeList items={inScope} /> : <p>{t('ui.contract.wholeRepository')}</p>
}

/** Each with the words that the run's documents have for it. */
function Covers({ run, ids }: { run: Run; ids?: string[] }): ReactNode {
  const { t } = useText()
  if (!ids) return null
  const constraints = constraintsOf(run)
  return (
    <Section title={t('ui.contract.covers')}>
      <ul className="space-y-0.5">
        {ids.map((id) => (
          <li key={id}>
            <code className="font-semibold">{id}</code> {constraints.find((one) => isSameName(one.id, id))?.text}
          </li>
        ))}
      </ul>
    </Section>
  )
}

function TaskLinks({ run, title, ids }: { run: Run; title: string; ids: string[] }): ReactNode {
  const { t } = useText()
  const standings = standingsOf(run, useDshConnected(run.dsh))
  const linked = ids.flatMap((id) => standings.get(id) ?? [])
  if (linked.length === 0) return null
  return (
    <Section title={title}>
      <ul>
        {linked.map(({ task, status }) => (
          <li key={task.id}>
            <a
              href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'task', task: task.id, tab: 'contract' } })}
              className="flex h-6 items-center gap-1.5 hover:underline"
            >
              <StatusIcon status={status} label={t(`taskState.${task.state}`)} />
              <span className="truncate">{task.title}</span>
            </a>
          </li>
        ))}
      </ul>
    </Section>
  )
}
