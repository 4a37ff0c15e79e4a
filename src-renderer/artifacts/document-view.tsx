import { Download, FileClock } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { RunArtifact } from '#shared/run/artifacts.ts'
import { Refusal } from '#shared/problem.ts'
import { LongText } from '../checks/result.tsx'
import { Button, IconButton } from '../components/button.tsx'
import { CopyButton } from '../components/copy-button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { openTask } from '../state/navigation.ts'
import { useReplica } from '../state/use-replica.ts'
import { TaskLink } from '../task/task-link.tsx'
import { download } from '../text/download.ts'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import type { Document } from './shelf.ts'

export function DocumentView({ run, name, task, written }: Document & { run: string }): ReactNode {
  const { t } = useText()
  if (written) return <Written run={run} name={name} task={task} written={written} />
  return (
    <EmptyState
      icon={FileClock}
      title={t('captain.artifacts.unwritten', { name })}
      hint={t('captain.artifacts.unwrittenHint', { task: task.title })}
    >
      <Button onClick={() => openTask(run, task.id)}>{t('captain.artifacts.openTask')}</Button>
    </EmptyState>
  )
}

function Written({ run, name, task, written }: Document & { run: string; written: RunArtifact }): ReactNode {
  const text = useText()
  const { t } = text
  const { id: version, member, at, isDraft, faults } = written
  const { value, refusal } = useReplica(
    useMemo(
      () => ({ read: async () => ({ version, text: await call('readArtifact', { run, name }) }) }),
      [run, name, version],
    ),
  )
  return (
    <>
      <header className="sticky top-0 flex min-h-10 items-center gap-1 border-b bg-page py-1 pr-3 pl-6">
        <p className="min-w-0 grow text-small text-muted">
          <strong className="mr-2 text-body font-semibold text-ink">{name}</strong> {member} ·{' '}
          <TaskLink run={run} task={task} /> · {formatMoment(text, at)}
        </p>
        {value && (
          <>
            <CopyButton label={t('captain.artifacts.copy')} text={value.text} />
            <IconButton
              icon={Download}
              label={t('captain.artifacts.download', { name })}
              onClick={() => download(name, value.text)}
            />
          </>
        )}
      </header>
      <div className="document max-w-3xl space-y-3 px-6 py-4">
        {isDraft && (
          <p className="rounded-md bg-shade px-3 py-1.5 text-small text-muted">{t('captain.artifacts.draftHint')}</p>
        )}
        {faults.length > 0 && (
          <Problems
            refusal={
              new Refusal(
                'input',
                faults.map((message) => ({ message })),
              )
            }
          />
        )}
        <Problems refusal={refusal} />
        {value && <LongText text={value.text} />}
      </div>
    </>
  )
}
