import { type LucideIcon, SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FileChange } from '#shared/changes.ts'
import { useText } from '../text/use-text.ts'

const LOOKS: Record<FileChange['status'], [LucideIcon, string]> = {
  added: [SquarePlus, 'text-good'],
  modified: [SquareDot, 'text-muted'],
  deleted: [SquareMinus, 'text-bad'],
  renamed: [SquareArrowRight, 'text-muted'],
}

export function FileIcon({ status }: Pick<FileChange, 'status'>): ReactNode {
  const [Icon, colour] = LOOKS[status]
  const meaning = { role: 'img', 'aria-label': useText().t(`changes.status.${status}`) }
  return <Icon {...meaning} className={colour} />
}
