import type { NodeProps } from '@xyflow/react'
import type { ReactNode } from 'react'
import { WHOLE_RUN } from '#shared/run/run.ts'
import { useActivity, useRunPart } from '../../state/live-runs.ts'
import { navigate } from '../../state/navigation.ts'
import { describeActivity } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { DELIVERY_STATUS, deliveryStage, deliveryTarget, deliveryTitle } from '../delivery.ts'
import { Card, type CardNode } from './card.tsx'

export function DeliveryNode({ id, data: { run } }: NodeProps<CardNode>): ReactNode {
  const text = useText()
  const stage = useRunPart(run, deliveryStage) ?? 'later'
  const base = useRunPart(run, deliveryTarget) ?? ''
  const activity = useActivity(run, WHOLE_RUN)
  return (
    <Card
      node={id}
      status={DELIVERY_STATUS[stage]}
      title={text.t(deliveryTitle(stage), { base })}
      facts={text.t('ui.delivery.facts')}
      news={activity && stage !== 'later' ? describeActivity(text, activity) : text.t(`ui.delivery.stage.${stage}`)}
      onOpen={() => navigate({ screen: 'run', run, panel: { kind: 'delivery' } })}
    />
  )
}
