import { X } from 'lucide-react'
import { type ReactNode, useLayoutEffect } from 'react'
import type { News } from '#shared/api/api.ts'
import { IconButton } from '../components/button.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { unsettleCards } from '../gates/use-settling.ts'
import { RUN_STATUS } from '../run/standing.ts'
import { hrefOf } from '../state/location.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { formatMoment, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { dismissNews, useNews } from './news.ts'

export function NewsCard(): ReactNode {
  const text = useText()
  const news = useNews((state) => state.news)
  // News arrives just as the person clicks back into the window, and pushes the cards down.
  useLayoutEffect(unsettleCards, [news])
  if (!news) return null
  const title = text.t('ui.news.title')
  return (
    <section aria-label={title} className="rounded-lg border bg-shade py-1.5 pr-1.5 pl-3">
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">{title}</h2>
        <span className="grow text-small text-muted">{news.since > 0 && formatMoment(text, news.since)}</span>
        <IconButton icon={X} label={text.t('ui.common.dismiss')} onClick={dismissNews} />
      </div>
      <ul className="max-h-56 space-y-1.5 overflow-y-auto py-1">
        {news.runs.map((item) => (
          <RunNews key={item.run} {...item} />
        ))}
      </ul>
    </section>
  )
}

function RunNews({ run, landed, failed, refusals, gates, becameReady }: News['runs'][number]): ReactNode {
  const { t } = useText()
  const summary = useSnapshot(({ runs }) => runs.find(({ id }) => id === run))
  if (!summary) return null
  return (
    <li className="flex gap-1.5">
      <StatusIcon status={RUN_STATUS[summary.state]} label={t(`runState.${summary.state}`)} className="mt-0.75" />
      <div className="min-w-0">
        <a href={hrefOf({ screen: 'run', run })} className="line-clamp-1 font-medium hover:underline">
          {summary.goal}
        </a>
        <p className="text-small text-muted">
          {joinFacts(
            becameReady && t('ui.news.ready'),
            failed.length > 0 && t('ui.news.failed', { tasks: failed }),
            landed.length > 0 && t('ui.news.landed', { tasks: landed }),
            refusals > 0 && t('ui.news.refusals', { count: refusals }),
            gates > 0 && t('ui.news.gates', { count: gates }),
          )}
        </p>
      </div>
    </li>
  )
}
