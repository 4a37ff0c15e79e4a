import { clsx } from 'clsx'
import { type ReactNode, useMemo } from 'react'
import type { Translator } from '#shared/i18n/translate.ts'
import { describeFailure, gateReason, taskOfGate } from '#shared/run/gate.ts'
import { passed } from '#shared/run/lookup.ts'
import type { Check, Run } from '#shared/run/run.ts'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import { navigate, openTask } from '../state/navigation.ts'
import { formatCheckTime, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { type Bar, type Phase, PHASES } from './chart.ts'
import { placeOf, type Scale } from './scale.ts'

/** Each has a texture or an outline as well as a colour. */
export const PHASE_LOOKS: Record<Phase, string> = {
  working: 'bg-active/25',
  checking:
    'bg-[repeating-linear-gradient(135deg,var(--color-active)_0_3px,var(--color-active-soft)_3px_7px)] opacity-25',
  gate: 'border border-needs-line bg-needs-soft',
  held: 'border-y border-dashed border-wire',
}

/** In a narrower bar, a title or a passed check's mark would be noise. */
const ROOMY_PIXELS = 28

export function percent(share: number): string {
  return `${share * 100}%`
}

interface BarViewProps {
  run: Pick<Run, 'id' | 'base' | 'branch'>
  bar: Bar
  scale: Scale
  now: number
  /** Of the whole chart. */
  pixels: number
}

export function BarView({ run, bar, scale, now, pixels }: BarViewProps): ReactNode {
  const text = useText()
  const { task, spans, gates, checks } = bar
  const left = placeOf(scale, bar.from)
  const width = placeOf(scale, bar.to) - left
  const within = (at: number): number => (width > 0 ? (placeOf(scale, at) - left) / width : 0)
  const isRoomy = width * pixels >= ROOMY_PIXELS

  // The clock redraws every bar each second, and changes the words of only the open ones.
  const end = Math.min(now, bar.to)
  const description = useMemo(() => describe(text, run, bar, end), [text, run, bar, end])
  const marks: { at: number; status: Status }[] = [
    ...gates.map(({ openedAt }) => ({ at: openedAt, status: 'needs' as const })),
    ...checks.map((check) => ({
      at: check.startedAt + check.ms,
      status: passed(check) ? ('good' as const) : ('bad' as const),
    })),
  ]
  const owner = task?.id ?? (gates[0] && taskOfGate(gates[0]))
  const open = (): void =>
    owner ? openTask(run.id, owner) : navigate({ screen: 'run', run: run.id, panel: { kind: 'delivery' } })

  return (
    <button
      type="button"
      aria-label={description}
      title={description}
      onClick={open}
      style={{ left: percent(left), width: `calc(${percent(width)} - 1px)` }}
      className="absolute inset-y-1 min-w-0.75 rounded-sm text-left outline-active hover:outline"
    >
      <span className="absolute inset-0 overflow-hidden rounded-sm">
        {spans.map(({ phase, from, to }) => (
          <span
            key={from}
            data-phase={phase}
            className={clsx('absolute inset-y-0', PHASE_LOOKS[phase])}
            style={{ left: percent(within(from)), right: percent(width > 0 ? 1 - within(to) : 0) }}
          />
        ))}
      </span>
      {isRoomy && <span className="relative block truncate px-1.5 text-small">{titleOf(text, bar)}</span>}
      {marks
        .filter(({ status }) => isRoomy || status !== 'good')
        .map(({ at, status }, index) => (
          <span
            key={index}
            style={{ left: percent(within(at)) }}
            className="absolute -top-1.5 z-1 -translate-x-1/2 rounded-full bg-page"
          >
            <StatusIcon status={status} className="size-3" />
          </span>
        ))}
    </button>
  )
}

function titleOf({ t }: Translator, { task, gates: [gate], checks: [check] }: Bar): string | undefined {
  return task?.title ?? (gate ? t(`ui.gate.title.${gate.subject.kind}`) : check?.command)
}

function describe(text: Translator, run: BarViewProps['run'], bar: Bar, end: number): string {
  const times = PHASES.map((phase) => {
    const spans = bar.spans.filter((span) => span.phase === phase)
    const ms = spans.reduce((sum, { from, to }) => sum + Math.min(to, end) - from, 0)
    return ms > 0 && `${text.t(`changes.timeline.phase.${phase}`)} ${formatCheckTime(text, ms)}`
  })
  const gates = bar.gates.map((gate) => text.say(gateReason(run, gate)))
  const checks = bar.checks.map((check) => verdictOf(text, check))
  return [joinFacts(titleOf(text, bar), ...times), ...gates, ...checks].join('\n')
}

function verdictOf({ t, say }: Translator, check: Check): string {
  return passed(check) ? t('changes.timeline.passed', { command: check.command }) : say(describeFailure(check))
}
