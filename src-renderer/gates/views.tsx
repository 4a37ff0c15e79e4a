// What each kind of gate shows. A new kind needs a row here, and a title under `ui.gate.title`.
import type { ReactNode } from 'react'
import type { Message, MessageKey } from '#shared/i18n/message.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import type { GateSubject } from '#shared/run/gate.ts'
import { taskById } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { CheckRow } from '../checks/check-row.tsx'
import { DeliveryEvidence } from './delivery-evidence.tsx'
import {
  AcceptanceEvidence,
  FailedChecks,
  FullText,
  RefusalEvidence,
  StaffingOffer,
  ToolEvidence,
} from './evidence.tsx'
import { BudgetEvidence, StallEvidence, SwingEvidence } from './limit-evidence.tsx'
import { PlanEvidence } from './plan-evidence.tsx'
import { ApprovalEvidence, ProposalEvidence } from './proposal-evidence.tsx'
import { ReviewEvidence } from './review-evidence.tsx'
import { ScopeEvidence } from './scope-evidence.tsx'
import { TakenEvidence } from './taken-evidence.tsx'

interface GateView<Subject> {
  /** In place of its kind's title. */
  title?: (subject: Subject) => MessageKey | undefined
  /** In place of the engine's sentence, which is cut to fit a line of a terminal. */
  sentence?: (subject: Subject, text: Translator, reason: Message) => string
  evidence?: (subject: Subject, run: Run) => ReactNode
  /** Offered as buttons, each of which replies with its own text. */
  replies?: (subject: Subject) => string[]
}

const MEMBERS_WORDS: GateView<{ words: string }> = { evidence: ({ words }) => <FullText text={words} /> }

const VIEWS: { [Kind in GateSubject['kind']]: GateView<GateSubject & { kind: Kind }> } = {
  plan: {
    evidence: ({ task }, run) =>
      task === undefined ? <PlanEvidence run={run} /> : <ApprovalEvidence run={run} task={task} />,
  },
  proposal: { evidence: ({ task }, run) => <ProposalEvidence run={run} task={task} /> },
  delivery: {
    title: ({ obstacle }) => obstacle && 'ui.ship.notDelivered',
    sentence: ({ obstacle }, { t, say }, reason) => {
      if (obstacle?.kind === 'conflict') return t('ui.ship.obstacle.conflict', reason.params)
      // What the tool said is in the evidence, whole.
      return obstacle && 'detail' in obstacle ? t(`ui.ship.obstacle.${obstacle.kind}`) : say(reason)
    },
    evidence: ({ obstacle }, run) => <DeliveryEvidence run={run} obstacle={obstacle} />,
  },
  'final-check': { evidence: ({ check, alsoFailed }) => <FailedChecks checks={[check, ...alsoFailed]} /> },
  prepare: { evidence: ({ check }) => <CheckRow key={check.id} check={check} startsOpen /> },
  refusals: { evidence: ({ task }, run) => <RefusalEvidence run={run} task={task} /> },
  review: { evidence: ({ task }, run) => <ReviewEvidence run={run} task={task} /> },
  scope: {
    sentence: ({ member, reason }, { t }) => t('ui.gate.scope.sentence', { member, reason }),
    evidence: ({ task, paths }, run) => <ScopeEvidence task={taskById(run, task)} paths={paths} />,
  },
  swing: { evidence: ({ task }, run) => <SwingEvidence run={run} task={task} /> },
  stall: { evidence: ({ task }, run) => <StallEvidence run={run} task={task} /> },
  budget: { evidence: (budget) => <BudgetEvidence budget={budget} /> },
  taken: { evidence: ({ task }, run) => <TakenEvidence run={run} task={task} /> },
  acceptance: { evidence: ({ task }, run) => <AcceptanceEvidence run={run} task={task} /> },
  question: {
    sentence: ({ member, question }, { t }) => t('gate.question', { member, question }),
    replies: ({ options }) => options,
  },
  tool: {
    sentence: ({ member, tool, reason }, { t }) => t('ui.gate.tool', { member, tool, reason }),
    evidence: ({ detail }) => <ToolEvidence call={detail} />,
  },
  stopped: {},
  unstaffed: { evidence: ({ task }, run) => <StaffingOffer run={run.id} task={task} /> },
  blocked: MEMBERS_WORDS,
  failed: MEMBERS_WORDS,
  silence: MEMBERS_WORDS,
  error: {
    sentence: (subject, { t, say }, reason) =>
      [say(reason), subject.task === undefined && t('ui.gate.runIsHeld')].filter(Boolean).join('\n'),
    evidence: ({ detail }) => <FullText text={detail} />,
  },
}

export function viewOf({ kind }: GateSubject): GateView<GateSubject> {
  // TypeScript cannot see that the row for a subject's kind takes that subject.
  return VIEWS[kind] as GateView<GateSubject>
}
