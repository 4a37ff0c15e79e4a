import { ZoomIn, ZoomOut } from 'lucide-react'
import { memo, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react'
import type { Run } from '#shared/run/run.ts'
import { IconButton } from '../components/button.tsx'
import { formatDuration } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { BarView, percent, PHASE_LOOKS } from './bar-view.tsx'
import { PHASES, type Row } from './chart.ts'
import { lengthOf, placeOf, type Scale, ticksOf } from './scale.ts'
import { formatClock } from './words.ts'

const TICK_PIXELS = 90
const MOST_ZOOM = 64
const NAME = 'sticky left-0 z-2 mr-2 w-26 shrink-0 truncate bg-page pr-1 pl-4'

interface RowsProps {
  run: Run
  rows: Row[]
  scale: Scale
  now: number
}

interface ChartViewProps extends RowsProps {
  /** The moment that is being replayed. */
  playhead?: number
  /** The scrubber, which goes under the rows on the same scale. */
  children: ReactNode
}

export function ChartView({ playhead, children, ...chart }: ChartViewProps): ReactNode {
  const { t } = useText()
  const { scale } = chart
  const [zoom, setZoom] = useState(1)
  const [pixels, setPixels] = useState(0)
  const measure = useCallback((axis: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setPixels(axis.clientWidth))
    observer.observe(axis)
    return () => observer.disconnect()
  }, [])

  const scroller = useRef<HTMLDivElement>(null)
  const place = playhead === undefined ? 1 : placeOf(scale, playhead)
  const [centre, setCentre] = useState(1)
  const zoomTo = (next: number): void => {
    setZoom(next)
    setCentre(place)
  }
  useLayoutEffect(() => {
    const view = scroller.current
    view?.scrollTo({ left: centre * view.scrollWidth - view.clientWidth / 2 })
  }, [zoom, centre])

  return (
    <section aria-label={t('changes.timeline.chart')} className="flex max-h-[45%] shrink-0 flex-col border-b">
      <div className="flex shrink-0 items-center gap-x-4 pt-1 pr-2 pl-4 text-small text-muted">
        {PHASES.map((phase) => (
          <span key={phase} className="flex items-center gap-1.5 whitespace-nowrap">
            <span className={`h-2.5 w-4 rounded-xs ${PHASE_LOOKS[phase]}`} />
            {t(`changes.timeline.phase.${phase}`)}
          </span>
        ))}
        <span className="ml-auto flex">
          <IconButton
            icon={ZoomOut}
            label={t('changes.timeline.zoomOut')}
            disabled={zoom === 1}
            onClick={() => zoomTo(zoom / 2)}
          />
          <IconButton
            icon={ZoomIn}
            label={t('changes.timeline.zoomIn')}
            disabled={zoom === MOST_ZOOM}
            onClick={() => zoomTo(zoom * 2)}
          />
        </span>
      </div>
      <div ref={scroller} className="isolate min-h-0 overflow-auto">
        <div style={{ width: percent(zoom) }}>
          <div className="sticky top-0 z-3 flex bg-page pr-5 text-small text-muted">
            <span className={NAME} />
            <div ref={measure} className="relative h-5 grow tabular-nums">
              <Axis scale={scale} pixels={pixels} />
            </div>
          </div>
          <div className="relative pt-1">
            <div className="pointer-events-none absolute top-1 right-5 bottom-0 left-28">
              <Grid scale={scale} pixels={pixels} />
              {playhead !== undefined && (
                <div
                  className="absolute inset-y-0 right-0 z-2 border-l-2 border-active bg-page/55"
                  style={{ left: percent(place) }}
                />
              )}
            </div>
            <Rows {...chart} pixels={pixels} />
          </div>
          <div className="sticky bottom-0 z-3 flex items-center bg-page py-0.5 pr-5">
            <span className={`${NAME} text-small/6 text-muted`}>{t('changes.timeline.replay')}</span>
            <div className="grow">{children}</div>
          </div>
        </div>
      </div>
    </section>
  )
}

const Rows = memo(function Rows({ rows, ...shared }: RowsProps & { pixels: number }): ReactNode {
  const { t } = useText()
  return (
    <ul>
      {rows.map(({ member, tracks }) => {
        const name = member ?? t('changes.timeline.run')
        return (
          <li key={member ?? ''} aria-label={name} className="flex pr-5">
            <span title={name} className={`${NAME} leading-7 ${member ? 'font-medium' : 'text-muted'}`}>
              {name}
            </span>
            <div className="grow">
              {tracks.map((bars, index) => (
                <div key={index} className="relative h-7">
                  {bars.map((bar) => (
                    <BarView key={bar.id} bar={bar} {...shared} />
                  ))}
                </div>
              ))}
            </div>
          </li>
        )
      })}
    </ul>
  )
})

interface RulerProps {
  scale: Scale
  pixels: number
}

function Axis({ scale, pixels }: RulerProps): ReactNode {
  const text = useText()
  const label = 'absolute -translate-x-1/2 whitespace-nowrap'
  return (
    <>
      {ticksOf(scale, TICK_PIXELS / pixels).map((at) => (
        <span key={at} className={label} style={{ left: percent(placeOf(scale, at)) }}>
          {formatClock(at)}
        </span>
      ))}
      {scale
        .filter(({ isShortened, width }) => isShortened && width * pixels > TICK_PIXELS / 3)
        .map((lull) => (
          <span
            key={lull.from}
            title={text.t('changes.timeline.lull', { time: formatDuration(text, lengthOf(lull)) })}
            className="absolute truncate text-center italic"
            style={{ left: percent(lull.left), width: percent(lull.width) }}
          >
            {formatDuration(text, lengthOf(lull))}
          </span>
        ))}
    </>
  )
}

function Grid({ scale, pixels }: RulerProps): ReactNode {
  return (
    <>
      {ticksOf(scale, TICK_PIXELS / pixels).map((at) => (
        <span key={at} className="absolute inset-y-0 border-l" style={{ left: percent(placeOf(scale, at)) }} />
      ))}
      {scale
        .filter(({ isShortened }) => isShortened)
        .map(({ from, left, width }) => (
          <span
            key={from}
            className="absolute inset-y-0 border-x border-dashed border-edge bg-shade"
            style={{ left: percent(left), width: percent(width) }}
          />
        ))}
    </>
  )
}
