import { type ReactNode, useMemo } from 'react'
import { passed } from '#shared/run/lookup.ts'
import type { Activity, Check } from '#shared/run/run.ts'
import { Disclosure } from '../components/disclosure.tsx'
import { Output } from '../components/output.tsx'
import { Problems } from '../components/problems.tsx'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { useReplica } from '../state/use-replica.ts'
import { formatCheckTime, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** A command that we ran, which opens to show what it printed. */
export function CheckRow({ check, startsOpen }: { check: Check; startsOpen?: boolean }): ReactNode {
  const text = useText()
  const { t } = text
  const { command, exitCode, timedOut, ms } = check
  const exit = exitCode === null ? t('ui.checks.killed') : t('ui.checks.exit', { exitCode })
  const summary = (
    <CommandLine
      status={passed(check) ? 'good' : 'bad'}
      label={t(passed(check) ? 'ui.checks.passed' : 'ui.checks.failed')}
      command={command}
      note={joinFacts(
        check.triedAlone && t('ui.checks.triedAlone'),
        timedOut ? t('ui.checks.timedOut') : exit,
        formatCheckTime(text, ms),
      )}
    />
  )
  return (
    <Disclosure summary={summary} startsOpen={startsOpen}>
      {check.triedAlone && <p className="pb-1 pl-5 text-small text-muted">{t('ui.checks.triedAloneHint')}</p>}
      <CheckOutput check={check.id} />
    </Disclosure>
  )
}

/** The command that is running, with the end of what it has printed. Nothing for any other activity. */
export function RunningCheck({ activity }: { activity?: Activity }): ReactNode {
  const { t } = useText()
  if (!activity || !('command' in activity)) return null
  const { command, output } = activity
  return (
    <div>
      <CommandLine status="active" command={command} note={t('ui.checks.running')} />
      {output?.trim() && <Output key={command} text={output} fromEnd className="mb-1 rounded-md border bg-shade" />}
    </div>
  )
}

interface CommandLineProps {
  status: Status
  label?: string
  command: string
  note: string
}

export function CommandLine({ status, label, command, note }: CommandLineProps): ReactNode {
  return (
    <span className="flex min-h-6 min-w-0 grow items-center gap-1.5">
      <StatusIcon status={status} label={label} />
      <code title={command} className="grow truncate">
        {command}
      </code>
      <span className="shrink-0 text-small text-muted tabular-nums">{note}</span>
    </span>
  )
}

function CheckOutput({ check }: { check: string }): ReactNode {
  const { t } = useText()
  const query = useMemo(() => ({ read: async () => ({ text: await call('getCheckOutput', { check }) }) }), [check])
  const { value, refusal } = useReplica(query)
  if (!value) return <Problems refusal={refusal} />
  if (value.text.trim() === '') return <p className="pl-5 text-small text-muted">{t('ui.checks.noOutput')}</p>
  return <Output text={value.text} fromEnd className="rounded-md border bg-shade" />
}
