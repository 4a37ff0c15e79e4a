import type { ReactNode } from 'react'
import type { Run, Task } from '#shared/run/run.ts'
import { CodeList } from '../components/code-list.tsx'
import { Section } from '../components/layout.tsx'
import { Markdown } from '../components/markdown.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { standingsOf } from '../run/standing.ts'
import { hrefOf } from '../state/location.ts'
import { useDshConnected } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { ContractHistory } from './contract-history.tsx'

export function ContractTab({ run, task }: { run: Run; task: Task }): ReactNode {
  const { t, language } = useText()
  const dependents = run.tasks.filter((other) => other.dependsOn.includes(task.id)).map(({ id }) => id)
  const candidates = new Intl.ListFormat(language, { type: 'disjunction' }).format(task.candidates)
  return (
    <>
      {task.objective && (
        <Section title={t('ui.contract.objective')}>
          <Markdown text={task.objective} />
        </Section>
      )}
      {task.description && (
        <Section title={t('ui.contract.description')}>
          <Markdown text={task.description} />
        </Section>
      )}
      {task.acceptance.length > 0 && (
        <Section title={t('ui.contract.acceptance')}>
          <ul className="list-disc space-y-0.5 pl-4">
            {task.acceptance.map((criterion, index) => (
              <li key={index}>
                <Markdown text={criterion} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title={t('ui.contract.inScope')}>
        {task.kind === 'review' || task.inScope.length === 0 ? (
          <p>{t(task.kind === 'review' ? 'ui.contract.nothing' : 'ui.contract.wholeRepository')}</p>
        ) : (
          <CodeList items={task.inScope} />
        )}
      </Section>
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
      <Section title={t('ui.contract.member')}>
        <p>{task.attempt?.member ?? candidates}</p>
      </Section>
      <Section title={t('ui.contract.id')}>
        <p>
          <code>{task.id}</code> · {t(`ui.task.kind.${task.kind}`)}
        </p>
      </Section>
    </>
  )
}

function TaskLinks({ run, title, ids }: { run: Run; title: string; ids: string[] }): ReactNode {
  const { t } = useText()
  const standings = standingsOf(run, useDshConnected(run.dsh))
  if (ids.length === 0) return null
  return (
    <Section title={title}>
      <ul>
        {ids
          .flatMap((id) => standings.get(id) ?? [])
          .map(({ task, status }) => (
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
