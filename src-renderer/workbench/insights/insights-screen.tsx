import { ChartColumn, Download } from 'lucide-react'
import { type ReactNode, useCallback, useMemo } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Insights } from '#shared/workbench/insights.ts'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { ScreenHeader } from '../../components/screen-frame.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { call } from '../../engine/connection.ts'
import { navigate } from '../../state/navigation.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useAction } from '../../state/use-action.ts'
import { useReread } from '../../state/use-reread.ts'
import { chooseWorkspace, useChosenWorkspace } from '../../state/workspace-filter.ts'
import { download } from '../../text/download.ts'
import { useText } from '../../text/use-text.ts'
import { ChartCard } from './chart-card.tsx'
import { chartsOf } from './charts.ts'
import { Adoptions, SpendingTable } from './lists.tsx'

/** In days. */
const PERIODS = ['7', '30', '90', '365', 'all'] as const
const COUNTED_EVENTS = new Set(['task.moved', 'hand-in.settled', 'gate.closed', 'attempt.retired'])

function movesFigures(change: Change): boolean {
  if (change.type === 'record') return change.kind === 'entry' || change.kind === 'suggestion'
  return change.type === 'run' && change.events.some(({ type }) => COUNTED_EVENTS.has(type))
}

export default function InsightsScreen({ path }: { path: string[] }): ReactNode {
  const { t } = useText()
  const period = PERIODS.find((known) => known === path[0]) ?? '30'
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const workspace = useChosenWorkspace()?.path
  const choice = useMemo(() => ({ days: Number(period) || undefined, workspace }), [period, workspace])
  const read = useCallback(() => call('getInsights', choice), [choice])
  const { value: insights, refusal } = useReread(read, movesFigures)
  const exporting = useAction(async () => download(`insights-${period}.csv`, await call('getInsightsCsv', choice)))
  const labelOf = (value: (typeof PERIODS)[number]): string =>
    value === 'all' ? t('insights.ever') : value === '365' ? t('insights.year') : t('insights.days', { count: value })

  return (
    <div className="flex h-full flex-col">
      <ScreenHeader
        title={t('insights.title')}
        actions={
          <Button icon={Download} busy={exporting.busy} onClick={() => exporting.start()}>
            {t('insights.export')}
          </Button>
        }
      >
        <p className="truncate text-muted">{t('insights.lead')}</p>
      </ScreenHeader>
      <div className="relative grow space-y-3 overflow-y-auto px-4 py-3">
        <div className="flex flex-wrap items-center gap-3">
          <Segmented
            label={t('insights.period')}
            value={period}
            options={PERIODS.map((value) => ({ value, label: labelOf(value) }))}
            onChange={(chosen) => navigate({ screen: 'insights', path: [chosen] }, { replace: true })}
          />
          <select
            aria-label={t('insights.workspace')}
            value={workspace ?? ''}
            onChange={({ target }) => chooseWorkspace(target.value || undefined)}
            className="field max-w-56"
          >
            <option value="">{t('insights.everywhere')}</option>
            {workspaces.map(({ path: root, name }) => (
              <option key={root} value={root}>
                {name}
              </option>
            ))}
          </select>
          <span className="text-small text-muted">{insights && t(`insights.per.${insights.unit}`)}</span>
        </div>
        <Problems refusal={exporting.refusal ?? refusal} />
        {insights && <Charts insights={insights} />}
      </div>
    </div>
  )
}

function Charts({ insights }: { insights: Insights }): ReactNode {
  const text = useText()
  const { t } = text
  const cards = useMemo(
    () => chartsOf(insights, text).map((chart) => <ChartCard key={chart.id} chart={chart} insights={insights} />),
    [insights, text],
  )
  if (
    Object.values(insights.total)
      .flat()
      .every((value) => value === 0)
  )
    return (
      <EmptyState icon={ChartColumn} title={t('insights.empty')} hint={t('insights.emptyHint')}>
        <Button onClick={() => navigate({ screen: 'new' })}>{t('insights.newRun')}</Button>
      </EmptyState>
    )
  return (
    <div data-unit={insights.unit} className="grid gap-3 lg:grid-cols-2">
      {cards}
      <Adoptions insights={insights} />
      <SpendingTable insights={insights} />
    </div>
  )
}
