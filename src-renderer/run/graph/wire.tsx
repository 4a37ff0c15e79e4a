import { BaseEdge, type Edge, type EdgeProps } from '@xyflow/react'
import type { ReactNode } from 'react'
import { useIsOpen } from './card.tsx'

export type WireEdge = Edge<{ path: string }>

/** The open task's own wires stand out, so that they can be traced through a crowd. */
export function Wire({ source, target, data }: EdgeProps<WireEdge>): ReactNode {
  const isTraced = useIsOpen(source, target)
  return <BaseEdge path={data?.path ?? ''} interactionWidth={0} className={isTraced ? 'traced' : undefined} />
}
