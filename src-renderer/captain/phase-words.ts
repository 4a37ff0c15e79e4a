import type { Translator } from '#shared/i18n/translate.ts'
import type { Phase } from '#shared/run/phases.ts'
import type { Status } from '../components/status-icon.tsx'

const KNOWN = [
  'clarify',
  'research',
  'design',
  'spec-review',
  'approval',
  'implement',
  'review',
  'test',
  'deliver',
] as const

export const PHASE_STATUS: Record<Phase['state'], Status> = {
  pending: 'idle',
  running: 'active',
  blocked: 'needs',
  completed: 'good',
  cancelled: 'dropped',
}

/** A name of the plan's own is shown as it was written. */
export function phaseName({ t }: Translator, name: string): string {
  const known = KNOWN.find((one) => one === name.toLowerCase())
  return known ? t(`captain.phases.name.${known}`) : name
}
