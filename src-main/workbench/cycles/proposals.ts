// A cycle's lessons and standards. They go no further than the Inbox: only a person adopts one.
import { message } from '#shared/i18n/message.ts'
import { type CycleProposal, titleFrom } from '#shared/workbench/cycles.ts'
import type { Scope } from '#shared/workbench/library.ts'
import type { Moment } from '../../runs/rules/decision.ts'
import type { Records } from '../../store/records.ts'
import { suggest } from '../library/suggestions.ts'
import { runIdOf } from './guidance.ts'

export function propose(records: Records, id: string, { kind, text, fact }: CycleProposal, { say }: Moment): void {
  const cycle = records.get('cycle', id)
  const { title, workspace, proposals } = cycle
  const scope: Scope = workspace ? { kind: 'workspace', id: workspace } : { kind: 'global' }
  records.together(() => {
    const suggestion = suggest(records, {
      entry: { type: kind === 'lesson' ? 'memory' : 'rule', title: titleFrom(text), text, scope },
      reason: say(message('cycles.act.reason', { title })),
      source: { cycle: id, run: runIdOf(records, cycle) },
    }).id
    const others = proposals.filter((one) => one.suggestion !== suggestion)
    records.update('cycle', id, { proposals: [...others, { suggestion, fact }] })
  })
}
