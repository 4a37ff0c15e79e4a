// What a person should know about the run as a whole, other than its gates.
import type { ReactNode } from 'react'
import { type Run, WHOLE_RUN } from '#shared/run/run.ts'
import { RunningCheck } from '../checks/check-row.tsx'
import { Button } from '../components/button.tsx'
import { CodeList } from '../components/code-list.tsx'
import { Banner } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { startDemo, useDemoStart } from '../dsh/demo.ts'
import { DshAdvice } from '../dsh/dsh-state.tsx'
import { useConnectDsh } from '../dsh/use-connect-dsh.ts'
import { Delivered } from '../shipping/delivered.tsx'
import { useActivity } from '../state/live-runs.ts'
import { useDshConnected } from '../state/snapshot.ts'
import { describeActivity } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { deliveryStage, deliveryTarget } from './delivery.ts'

export function RunNotices({ run }: { run: Run }): ReactNode {
  const connected = useDshConnected(run.dsh)
  if (run.phase === 'delivered') return <Delivered run={run} />
  if (run.phase === 'discarded') return <Discarded run={run} />
  // A ready run can be delivered without DSH.
  const needsDsh = !connected && (run.finishedAt === undefined || run.delivering)
  if (needsDsh) return run.dsh === 'demo' ? <DemoAway /> : <DshAway />
  return <FinalStep run={run} />
}

function Discarded({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const shelves = run.tasks.flatMap((task) => task.attempt?.shelved?.ref ?? [])
  const branches = { base: run.base.branch, branch: run.branch }
  return (
    <Banner status="dropped" title={t('ui.run.discardedTitle')}>
      {t(run.startedAt === undefined ? 'ui.run.discardedUnstarted' : 'ui.run.discarded', branches)}
      {shelves.length > 0 && (
        <div className="mt-1.5 space-y-1">
          <p>{t('ui.run.shelved')}</p>
          <CodeList items={shelves} />
        </div>
      )}
    </Banner>
  )
}

function DshAway(): ReactNode {
  const { t } = useText()
  const connect = useConnectDsh()
  const action = (
    <Button busy={connect.busy} onClick={() => connect.start()}>
      {t(connect.label)}
    </Button>
  )
  return (
    <>
      <Banner status="needs" title={t('ui.run.dshAway')} action={action}>
        <DshAdvice />
      </Banner>
      <Problems refusal={connect.refusal} />
    </>
  )
}

function DemoAway(): ReactNode {
  const { t } = useText()
  const { busy, refusal } = useDemoStart()
  const action = (
    <Button busy={busy} onClick={() => void startDemo()}>
      {t('ui.demo.again')}
    </Button>
  )
  return (
    <>
      <Banner status="needs" title={t('ui.demo.away')} action={action} />
      <Problems refusal={refusal} />
    </>
  )
}

function FinalStep({ run }: { run: Run }): ReactNode {
  const text = useText()
  const activity = useActivity(run.id, WHOLE_RUN)
  // A staged run's trial shows on its gate.
  if (run.phase === 'staged' || (!activity && !run.delivering)) return null
  const doing = deliveryStage(run) === 'checking' ? 'ui.delivery.checking' : 'ui.lane.preparing'
  const title = text.t(run.delivering ? 'ui.delivery.underWay' : doing, { base: deliveryTarget(run) })
  return (
    <Banner status="active" title={title}>
      {activity && ('command' in activity ? <RunningCheck activity={activity} /> : describeActivity(text, activity))}
    </Banner>
  )
}
