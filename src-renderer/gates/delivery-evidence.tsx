// A run summed up, with whatever should give a person pause first.
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { plannedTasks } from '#shared/run/captain.ts'
import { type Flag, openFindings, waiversOf } from '#shared/run/delivery.ts'
import type { DeliveryObstacle } from '#shared/run/gate.ts'
import { finalVerdicts } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { useChanges } from '../changes/use-changes.ts'
import { FinalVerdicts } from '../checks/final-verdicts.tsx'
import { FindingItem } from '../checks/review.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { Output } from '../components/output.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { deliveryTarget } from '../run/delivery.ts'
import { laneCommands } from '../run/lane-commands.ts'
import { updateCommand } from '../run/run-commands.ts'
import { Spending } from '../run/spending.tsx'
import { useDeliveryChoices } from '../shipping/use-delivery-choices.ts'
import { destinationOf } from '../shipping/wishes.ts'
import { joinFacts, shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { ChangedFiles } from './evidence.tsx'

interface DeliveryEvidenceProps {
  run: Run
  obstacle?: DeliveryObstacle
}

export function DeliveryEvidence({ run, obstacle }: DeliveryEvidenceProps): ReactNode {
  const text = useText()
  const { t } = text
  const files = useChanges({ run: run.id }).value?.files
  const skipped = plannedTasks(run)
    .filter(({ state }) => state === 'cancelled')
    .map(({ title }) => title)
  const { editor, terminal } = laneCommands(text, run.id)
  return (
    <>
      {obstacle && 'detail' in obstacle && (
        <Output text={obstacle.detail} fromEnd className="rounded-md border bg-card whitespace-pre-wrap" />
      )}
      <LastWishes run={run} />
      <Behind run={run} obstacle={obstacle} />
      <Flags flags={run.flags} />
      <div className="flex flex-wrap items-end gap-2">
        <div className="min-w-0 grow basis-72 text-small">
          <Checks run={run} />
          <Waivers run={run} />
          <Findings run={run} />
          {skipped.length > 0 && <p>{t('ui.delivery.skipped', { tasks: skipped })}</p>}
          {files && <ChangedFiles files={files} at={{ screen: 'run', run: run.id, view: { tab: 'changes' } }} />}
          <p className="pt-1 text-muted">
            <Spending run={run} />
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          <CommandButton command={editor} />
          <CommandButton command={terminal} />
        </div>
      </div>
    </>
  )
}

/** The first button repeats them, so they must be in sight. */
function LastWishes({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const { wishes } = run
  if (Object.keys(wishes).length === 0) return null
  const facts = joinFacts(
    deliveryTarget(run),
    destinationOf(wishes) === 'pullRequest' && t('ui.ship.to.pullRequest.label'),
    t(wishes.squash ? 'ui.ship.squashed' : 'ui.ship.each'),
    wishes.messages && t('ui.ship.reworded', { count: Object.keys(wishes.messages).length }),
  )
  return <p className="text-small font-medium">{t('ui.ship.lastWishes', { facts })}</p>
}

function Behind({ run, obstacle }: DeliveryEvidenceProps): ReactNode {
  const text = useText()
  const behind = useDeliveryChoices(run.id).value?.behind ?? 0
  if (behind === 0 && obstacle?.kind !== 'conflict') return null
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <CommandButton command={updateCommand(text, run)} />
      {behind > 0 && <p className="text-small">{text.t('ui.ship.behind', { count: behind, base: run.base.branch })}</p>}
    </div>
  )
}

function Flags({ flags }: { flags: Flag[] }): ReactNode {
  const { t } = useText()
  if (flags.length === 0) return null
  return (
    <div className="rounded-md border border-bad bg-card px-2.5 py-1.5">
      <h3 className="flex items-center gap-1.5 font-semibold text-bad">
        <TriangleAlert aria-hidden />
        {t('ui.ship.flags')}
      </h3>
      <ul className="pl-5">
        {flags.map(({ kind, path }) => (
          <li key={kind + path}>{t(`flag.${kind}`, { path })}</li>
        ))}
      </ul>
    </div>
  )
}

function Checks({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const verdicts = finalVerdicts(run)
  if (verdicts.length === 0) return <p>{t('ui.delivery.noChecks')}</p>
  const passes = verdicts.filter(({ pass }) => pass).length
  const waived = verdicts.length - passes
  const summary = (
    <>
      <StatusIcon status={waived > 0 ? 'dropped' : 'good'} />
      {joinFacts(
        t('ui.delivery.passes', { count: verdicts.length, passes, commit: shortCommit(run.head) }),
        waived > 0 && t('ui.delivery.waivers', { count: waived }),
      )}
    </>
  )
  return (
    <Disclosure startsOpen={waived > 0} summary={summary}>
      <FinalVerdicts run={run} />
    </Disclosure>
  )
}

/** Those on the final commit show among its checks. */
function Waivers({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  return waiversOf(run).map(
    ({ command, commit, task }) =>
      task && (
        <p key={`${task.id} ${command}`} className="flex gap-1.5 py-0.5">
          <StatusIcon status="dropped" className="mt-0.5" />
          {t('ui.ship.waiver', { command, task: task.title, commit: shortCommit(commit) })}
        </p>
      ),
  )
}

function Findings({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const findings = openFindings(run)
  if (findings.length === 0) return null
  const summary = (
    <>
      <StatusIcon status="needs" />
      {t('ui.ship.findings', { count: findings.length })}
    </>
  )
  return (
    <Disclosure summary={summary}>
      <ul className="space-y-2">
        {findings.map(({ task, finding }, index) => (
          <FindingItem key={index} finding={finding}>
            {task.title}
          </FindingItem>
        ))}
      </ul>
    </Disclosure>
  )
}
