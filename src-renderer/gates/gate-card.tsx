// One gate, the same in its run and in the Inbox: why it is open, the evidence, and a button for each answer.
import { type ReactNode, useState } from 'react'
import { type Answer, answersTo, type Gate, gateReason, taskOfGate } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { hrefOf } from '../state/location.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { ConfirmDiscard } from './confirm-discard.tsx'
import { Evidence } from './evidence.tsx'

const TAKES_NOTE: ReadonlySet<Answer> = new Set(['retry', 'repair'])

export function GateCard({ run, gate }: { run: Run; gate: Gate }): ReactNode {
  const { t, say } = useText()
  const [note, setNote] = useState('')
  const [given, setGiven] = useState<Answer>()
  const answering = useAction((answer: Answer) => {
    setGiven(answer)
    return call('answerGate', { gate: gate.id, answer, note: (TAKES_NOTE.has(answer) && note.trim()) || undefined })
  })
  const answers = answersTo(gate)
  const task = run.tasks.find(({ id }) => id === taskOfGate(gate))
  const title = t(`ui.gate.title.${gate.subject.kind}`)
  // A note needs a member to read it: one on the task, or the one who will repair.
  const takesNote = answers.includes('repair') || (task !== undefined && answers.includes('retry'))

  const buttons = answers.map((answer, index) => {
    const button = (
      <Button
        key={answer}
        look={index === 0 ? 'primary' : 'plain'}
        busy={answering.busy && answer === given}
        disabled={answering.busy && answer !== given}
        onClick={answer === 'discard' ? undefined : () => answering.start(answer)}
      >
        {t(`answer.${answer}`)}
      </Button>
    )
    if (answer !== 'discard') return button
    return (
      <ConfirmDiscard key={answer} run={run} onConfirm={() => answering.start(answer)}>
        {button}
      </ConfirmDiscard>
    )
  })

  return (
    <section aria-label={title} className="space-y-2 rounded-lg border border-needs-line bg-needs-soft px-3 py-2.5">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-72">
          <div className="flex items-center gap-1.5 font-semibold">
            <StatusIcon status="needs" />
            <h2 className="shrink-0 text-needs">{title}</h2>
            {task && (
              <a
                href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'task', task: task.id } })}
                className="ml-1 truncate underline decoration-wire underline-offset-2"
              >
                {task.title}
              </a>
            )}
          </div>
          <p className="pl-5">{say(gateReason(run, gate))}</p>
        </div>
        <div className="ml-auto flex flex-wrap gap-2">{buttons}</div>
      </div>
      <div className="space-y-2 pl-5 empty:hidden">
        <Problems refusal={answering.refusal} />
        {takesNote && (
          <textarea
            aria-label={t('ui.gate.note')}
            placeholder={t('ui.gate.notePlaceholder', { answer: t(`answer.${answers[0]}`) })}
            value={note}
            rows={1}
            onChange={(event) => setNote(event.target.value)}
            className="field block field-sizing-content max-h-32 w-full resize-none py-1.25"
          />
        )}
        <Evidence run={run} subject={gate.subject} />
      </div>
    </section>
  )
}
