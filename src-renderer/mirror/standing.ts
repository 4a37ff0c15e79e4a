// How what is mirrored looks on screen. Nothing is shown as at work unless DSH says that it is.
import type { Translator } from '#shared/i18n/translate.ts'
import { isTaskState, type MirroredCard, type MirroredRunState, type MirrorSummary } from '#shared/mirror.ts'
import type { Status } from '../components/status-icon.tsx'
import { TASK_STATUS } from '../run/standing.ts'

export interface Standing {
  status: Status
  label: string
}

const RUN_STATUS: Record<MirroredRunState, Status> = {
  staged: 'needs',
  running: 'active',
  waiting: 'needs',
  halted: 'paused',
  finished: 'good',
  failed: 'bad',
  cancelled: 'dropped',
  unknown: 'unknown',
}

export function runStanding({ state, isLive }: MirrorSummary, text: Translator): Standing {
  if (state !== 'running' || isLive) return { status: RUN_STATUS[state], label: text.t(`mirror.state.${state}`) }
  return isLive === false
    ? { status: 'paused', label: text.t('mirror.screen.stalled') }
    : { status: 'idle', label: text.t('mirror.screen.unfinished') }
}

export function cardStanding({ state, isLive }: MirroredCard, text: Translator): Standing {
  if (!isTaskState(state)) return { status: 'unknown', label: state }
  if (state !== 'running' || isLive) return { status: TASK_STATUS[state], label: text.t(`taskState.${state}`) }
  return isLive === false
    ? { status: 'needs', label: text.t('mirror.screen.stalled') }
    : { status: 'unknown', label: text.t('mirror.screen.unverified') }
}
