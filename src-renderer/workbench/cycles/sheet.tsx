// One cycle on one page: its four steps side by side, with the one that it is in marked.
import { clsx } from 'clsx'
import { ArrowLeft, ArrowUpRight } from 'lucide-react'
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react'
import { type CyclePhase, PHASES } from '#shared/workbench/cycles.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { CommandButton } from '../../components/command-controls.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { navigate } from '../../state/navigation.ts'
import { ownsKeyboard, useShortcut } from '../../state/shortcuts.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { formatMoment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { cardLocation } from '../board/places.ts'
import { ActStep } from './act-step.tsx'
import { FailedChecks } from './card-face.tsx'
import { CheckStep } from './check-step.tsx'
import { DoStep } from './do-step.tsx'
import { MoveButtons } from './move-buttons.tsx'
import { deleteCommand, type StoredCycle } from './moves.ts'
import { PlanStep } from './plan-step.tsx'
import { Wheel } from './wheel.tsx'
import { WithWork } from './with-work.tsx'

export function Sheet({ cycle, card }: { cycle: StoredCycle; card?: Stored<'card'> }): ReactNode {
  const text = useText()
  const { t } = text
  const edit = useRecordEdit('cycle', cycle)
  const { run, phase, closedAt } = cycle
  const heading = useRef<HTMLHeadingElement>(null)
  // The card that opened it has gone.
  useLayoutEffect(() => heading.current?.focus(), [])
  const back = (): void => navigate({ screen: 'cycles' })
  useShortcut('closePanel', () => ownsKeyboard(document.activeElement) || back())
  return (
    <div className="@container flex h-full flex-col">
      <header className="flex min-h-12 flex-wrap items-center gap-2 border-b py-2 pr-4 pl-2">
        <IconButton icon={ArrowLeft} label={t('cycles.back')} onClick={back} />
        <Wheel phase={phase} className="size-5" />
        <h1
          ref={heading}
          tabIndex={-1}
          title={cycle.title}
          className="min-w-0 flex-1 basis-40 truncate text-title font-semibold outline-none"
        >
          {cycle.title}
        </h1>
        <FailedChecks cycle={cycle} />
        {closedAt && <p className="text-muted">{t('cycles.closed', { when: formatMoment(text, closedAt) })}</p>}
        {card && (
          <Button look="quiet" icon={ArrowUpRight} onClick={() => navigate(cardLocation(card))}>
            {t('cycles.openCard')}
          </Button>
        )}
        {run && (
          <Button look="quiet" icon={ArrowUpRight} onClick={() => navigate({ screen: 'run', run })}>
            {t('cycles.openRun')}
          </Button>
        )}
        <CommandButton command={deleteCommand(text, cycle)} isIconOnly />
        <MoveButtons cycle={cycle} edit={edit} />
      </header>
      <div className="relative grid grow auto-rows-max gap-3 overflow-y-auto bg-shade p-4 @3xl:grid-cols-2 @3xl:grid-rows-[max-content_minmax(max-content,1fr)]">
        <WithWork run={run}>
          {(work) => (
            <>
              <Step step="plan" phase={phase}>
                <PlanStep cycle={cycle} edit={edit} run={work?.run} />
              </Step>
              <Step step="do" phase={phase}>
                <DoStep cycle={cycle} work={work} />
              </Step>
              <Step step="check" phase={phase}>
                <CheckStep cycle={cycle} work={work} />
              </Step>
              <Step step="act" phase={phase}>
                <ActStep cycle={cycle} edit={edit} facts={work?.facts} />
              </Step>
            </>
          )}
        </WithWork>
      </div>
    </div>
  )
}

function Step({ step, phase, children }: { step: CyclePhase; phase: CyclePhase; children: ReactNode }): ReactNode {
  const { t } = useText()
  const isPast = PHASES.indexOf(step) < PHASES.indexOf(phase)
  const section = useRef<HTMLElement>(null)
  useEffect(() => void (step === phase && section.current?.scrollIntoView({ block: 'nearest' })), [step, phase])
  return (
    <section
      ref={section}
      aria-label={t(`cycles.phase.${step}`)}
      aria-current={step === phase && 'step'}
      className={clsx(
        'min-w-0 scroll-m-4 space-y-3 rounded-xl border bg-card p-4',
        step === phase && 'border-active ring-3 ring-active/15',
      )}
    >
      <header className="flex items-center gap-2">
        <StatusIcon status={step === phase ? 'active' : isPast ? 'good' : 'idle'} />
        <h2 className="text-title font-semibold">{t(`cycles.phase.${step}`)}</h2>
        <p className="text-muted">{t(`cycles.purpose.${step}`)}</p>
      </header>
      {children}
    </section>
  )
}
