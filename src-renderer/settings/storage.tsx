// The lanes on disk, and giving their space back.
import { Eraser } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { LaneUse } from '#shared/api/api.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useAction } from '../state/use-action.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { formatBytes, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

const LANES: Query<LaneUse[]> = { read: () => call('listLanes', {}) }

function bytesOf(lanes: LaneUse[]): number {
  return lanes.reduce((sum, { bytes }) => sum + bytes, 0)
}

export function Storage(): ReactNode {
  const { t } = useText()
  const listing = useReplica(LANES)
  const [remaining, setRemaining] = useState<LaneUse[]>()
  const cleaning = useAction(() => call('cleanLanes', {}).then(setRemaining))
  const lanes = remaining ?? listing.value
  const free = lanes?.filter(({ state }) => state === 'free') ?? []
  return (
    <div className="space-y-2">
      <div className="flex items-center justify-between gap-6">
        <div>
          <p className="font-medium">{t('ui.storage.lanes')}</p>
          <p className="text-small text-muted">{t('ui.storage.hint')}</p>
        </div>
        <Button icon={Eraser} busy={cleaning.busy} disabled={free.length === 0} onClick={() => cleaning.start()}>
          {t('ui.storage.clean')}
        </Button>
      </div>
      <Problems refusal={cleaning.refusal ?? listing.refusal} />
      <output className="block text-small font-medium">
        {!lanes && !listing.refusal && t('ui.common.loading')}
        {lanes?.length === 0 && t('lane.none')}
        {lanes?.[0] &&
          joinFacts(
            t('ui.storage.total', { count: lanes.length, size: formatBytes(bytesOf(lanes)) }),
            free.length > 0 && t('ui.storage.free', { size: formatBytes(bytesOf(free)) }),
          )}
      </output>
      <ul aria-label={t('ui.storage.lanes')} className="divide-y text-small empty:hidden">
        {lanes?.map(({ path, state, bytes, failure }) => (
          <li key={path} className="py-1.5">
            <div className="flex items-baseline gap-4">
              <code className="min-w-0 grow wrap-anywhere">{path}</code>
              <span className="shrink-0 text-muted">{t(`lane.${state}`)}</span>
              <span className="w-16 shrink-0 text-right tabular-nums">{formatBytes(bytes)}</span>
            </div>
            {failure && (
              <p role="alert" className="text-bad">
                {t('ui.storage.failure', { detail: failure })}
              </p>
            )}
          </li>
        ))}
      </ul>
    </div>
  )
}
