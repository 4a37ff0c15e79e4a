import pLimit from 'p-limit'
import { Fragment, type ReactNode, useMemo } from 'react'
import { overviewFacts } from '#shared/code.ts'
import { createLoader } from '../changes/loader.ts'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useText } from '../text/use-text.ts'

const useOverview = createLoader(pLimit(1), (request: { workspace: string }) => call('getOverview', request))

export function Overview({ workspace }: { workspace: string }): ReactNode {
  const text = useText()
  const { value: overview, refusal } = useOverview(
    useMemo(() => ({ workspace }), [workspace]),
    undefined,
  )
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <section tabIndex={0} aria-label={text.t('code.overview')} className="min-h-24 overflow-y-auto p-3.5">
      <Problems refusal={refusal} />
      {overview && (
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-5 gap-y-2 wrap-anywhere">
          {overviewFacts(overview, text).map(([label, value]) => (
            <Fragment key={label}>
              <dt className="text-muted">{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
          <dt className="text-muted">{text.t('code.layout')}</dt>
          <dd>
            <code className="block whitespace-pre-wrap">{overview.layout.join('\n')}</code>
          </dd>
        </dl>
      )}
    </section>
  )
}
