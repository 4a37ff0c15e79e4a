// What came of a card: the member's report, our own evidence, and what the person can do about it.
import { RotateCcw, ThumbsDown } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { artifactsOf } from '#shared/run/artifacts.ts'
import { gateOfKind, openGates } from '#shared/run/gate.ts'
import { acceptedHandIn, isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import { HandInCard } from '../../checks/hand-in-card.tsx'
import { Button } from '../../components/button.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { TextBox } from '../../components/text-box.tsx'
import { call } from '../../engine/connection.ts'
import { Fact, Facts } from '../../gates/facts.tsx'
import { GateCard } from '../../gates/gate-card.tsx'
import { RunNotices } from '../../run/run-notices.tsx'
import { useActivity } from '../../state/live-runs.ts'
import { hrefOf } from '../../state/location.ts'
import { useUnsentText } from '../../state/unsent-text.ts'
import { useAction } from '../../state/use-action.ts'
import { TaskFacts, TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { useText } from '../../text/use-text.ts'

type Verdict = 'reject' | 'reopen'

export function CardReport({ card, run, task }: { card: Card; run: Run; task: Task }): ReactNode {
  const { t } = useText()
  const [verdict, setVerdict] = useState<Verdict>()
  const activity = useActivity(run.id, task.id)
  const news = useTaskNews(run.id, run.dsh, task.id)?.news
  const gates = openGates(run)
  const handIns = task.attempt?.handIns ?? []
  const last = handIns.at(-1)
  const documents = artifactsOf(run)
  const isUpForAcceptance = gateOfKind(run, 'acceptance', task.id) !== undefined
  return (
    <>
      <RunNotices run={run} />
      {gates.map((gate) => (
        <GateCard key={gate.id} run={run} gate={gate} />
      ))}
      <Facts>
        <Fact label={t('board.report.by')}>
          <TaskFacts task={task} />
        </Fact>
        {gates.length === 0 && news && <Fact label={t('board.report.now')}>{news}</Fact>}
        {last && (
          <>
            <Fact label={t('board.report.outcome')}>
              {t(`board.report.${acceptedHandIn(task) ? 'accepted' : (last.submission.outcome ?? 'done')}`)}
            </Fact>
            <Fact label={t('board.report.evidence')}>
              <TaskOutcome task={task} />
            </Fact>
          </>
        )}
        {card.acceptance.length > 0 && (
          <Fact label={t('board.field.acceptance')}>
            {card.acceptance.map((criterion) => (
              <p key={criterion}>{criterion}</p>
            ))}
          </Fact>
        )}
        {documents.length > 0 && (
          <Fact label={t('board.report.documents')}>
            {documents.map(({ name }) => (
              <a
                key={name}
                className="link mr-2"
                href={hrefOf({ screen: 'run', run: run.id, view: { tab: 'artifacts', task: name } })}
              >
                {name}
              </a>
            ))}
          </Fact>
        )}
      </Facts>
      {last && !isUpForAcceptance && (
        <HandInCard
          run={run.id}
          handIn={last}
          number={handIns.length}
          isOver={isFinished(task)}
          activity={activity}
          showsFiles
        />
      )}
      <div className="flex flex-wrap items-center gap-2">
        {(isUpForAcceptance || isFinished(task)) && (
          <Button icon={RotateCcw} onClick={() => setVerdict('reopen')}>
            {t('board.reopen.label')}…
          </Button>
        )}
        {run.phase !== 'delivered' && (
          <Button icon={ThumbsDown} onClick={() => setVerdict('reject')}>
            {t('board.reject.label')}…
          </Button>
        )}
        <a className="link ml-auto" href={hrefOf({ screen: 'run', run: run.id })}>
          {t('board.openRun')}
        </a>
      </div>
      {verdict && <VerdictDialog verdict={verdict} card={card.id} run={run} onClose={() => setVerdict(undefined)} />}
    </>
  )
}

interface VerdictProps {
  verdict: Verdict
  card: string
  run: Run
  onClose: () => void
}

function VerdictDialog({ verdict, card, run, onClose }: VerdictProps): ReactNode {
  const { t } = useText()
  const [note, setNote] = useUnsentText(`verdict ${card}`)
  const sending = useAction(async () => {
    await call(`${verdict}Card`, { card, run: run.id, note })
    setNote('')
    onClose()
  })
  const send = (): void => (note.trim() && !sending.busy ? sending.start() : undefined)
  return (
    <Modal title={t(`board.${verdict}.title`)} onClose={onClose}>
      <Form onSubmit={send} className="space-y-3">
        <p className="text-muted">
          {t(run.phase === 'delivered' ? 'board.reopen.delivered' : `board.${verdict}.hint`, { branch: run.branch })}
        </p>
        <TextBox label={t(`board.${verdict}.note`)} value={note} onText={setNote} onEnter={send} />
        <Problems refusal={sending.refusal} />
        <div className="flex justify-end">
          <Button
            type="submit"
            look={verdict === 'reject' ? 'danger' : 'primary'}
            disabled={!note.trim()}
            busy={sending.busy}
          >
            {t(`board.${verdict}.label`)}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
