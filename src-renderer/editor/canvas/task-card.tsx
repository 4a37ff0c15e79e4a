import { Handle, type NodeProps } from '@xyflow/react'
import { clsx } from 'clsx'
import { Lock, type LucideIcon, Shuffle, TriangleAlert, UserCheck } from 'lucide-react'
import { type DragEvent, memo, type ReactNode, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { Translator } from '#shared/i18n/translate.ts'
import { byName } from '#shared/plan/fields.ts'
import type { Contract } from '#shared/plan/plan.ts'
import { lockOf } from '#shared/run/revision.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { faultsAt } from '../state/checking.ts'
import { assign } from '../state/commands.ts'
import { taskIn } from '../state/locks.ts'
import { editor, type EditorState, useEditor } from '../state/store.ts'
import { faultText, titleOf } from '../words.ts'
import { cardId, SIDES, taskOfNode } from './elements.ts'
import { MEMBER_DRAG_TYPE } from './member-tray.tsx'

/** The one thing about a task that most needs saying. */
interface Note {
  words: string
  icon?: LucideIcon
  colour: string
  /** How many more faults it has. */
  more?: number
}

function noteOn(text: Translator, { findings, run, plan }: EditorState, id: string): Note | undefined {
  const [fault, ...others] = faultsAt(findings.faults, { part: 'tasks', name: id })
  if (fault) return { words: faultText(text, fault), icon: TriangleAlert, colour: 'text-bad', more: others.length }
  const live = taskIn(run, id)
  if (live && lockOf(live)) {
    const effect = findings.effects.find(({ task }) => task === id)
    if (!effect) return { words: text.t(`taskState.${live.state}`), icon: Lock, colour: 'text-muted' }
    return { words: text.say(effect.message), icon: Lock, colour: effect.disruptive ? 'text-needs' : 'text-active' }
  }
  const rival = findings.overlaps.find(({ tasks }) => tasks.includes(id))?.tasks.find((other) => other !== id)
  if (rival === undefined) return undefined
  return { words: text.t('editor.card.overlap', { task: titleOf(plan, rival) }), icon: Shuffle, colour: 'text-muted' }
}

function termsOf({ t }: Translator, { kind, inScope, verify, reviews, artifacts = [] }: Contract): string {
  if (kind === 'approval') return t('editor.card.approval')
  if (kind === 'plan') return joinFacts(t('editor.card.plans'), ...artifacts)
  if (kind === 'review') return t('editor.card.reviews', { count: reviews.length })
  const checks = verify.filter(Boolean).length
  return joinFacts(
    checks > 0 && t('editor.card.checks', { count: checks }),
    ...artifacts,
    inScope.filter(Boolean).join(', ') || t('editor.card.unscoped'),
  )
}

export function TaskNode({ id, selected }: NodeProps): ReactNode {
  return <TaskCard id={taskOfNode(id)} isSelected={selected} />
}

const TaskCard = memo(function TaskCard({ id, isSelected }: { id: string; isSelected: boolean }): ReactNode {
  const text = useText()
  const { t } = text
  const { task, direction, hasEnded, author, isInCycle } = useEditor(
    useShallow((state) => ({
      task: byName(state.plan.tasks).get(id),
      direction: state.direction,
      hasEnded: lockOf(taskIn(state.run, id)) === 'all',
      author: taskIn(state.run, id)?.attempt?.member,
      isInCycle: state.cycle?.includes(id),
    })),
  )
  const note = useEditor(useShallow((state) => noteOn(text, state, id)))
  const [isDropTarget, setDropTarget] = useState(false)
  if (!task) return null

  const isApproval = task.kind === 'approval'
  const offer = (event: DragEvent): void => {
    if (hasEnded || isApproval || !event.dataTransfer.types.includes(MEMBER_DRAG_TYPE)) return
    event.preventDefault()
    setDropTarget(true)
  }
  const take = (event: DragEvent): void => {
    event.preventDefault()
    setDropTarget(false)
    assign(isSelected ? editor().selection.tasks : new Set([id]), event.dataTransfer.getData(MEMBER_DRAG_TYPE))
  }
  const isFaulty = isInCycle === true || note?.more !== undefined
  const words = note?.words ?? termsOf(text, task)
  return (
    <>
      <div
        id={cardId(id)}
        data-task={id}
        title={`${task.title}\n${words}`.trim()}
        onDragEnter={offer}
        onDragOver={offer}
        onDragLeave={() => setDropTarget(false)}
        onDrop={take}
        className={clsx(
          'flex size-full flex-col justify-center border *:pointer-events-none',
          isApproval ? 'rounded-full px-6' : 'rounded-lg px-3.5',
          isFaulty ? 'border-bad' : isSelected || isDropTarget ? 'border-active' : 'border-edge',
          isInCycle ? 'bg-bad-soft' : isDropTarget ? 'bg-active-soft' : hasEnded ? 'bg-shade' : 'bg-card',
          (isSelected || isDropTarget) && 'ring-4 ring-active/25',
        )}
      >
        <span className="flex items-center gap-1.5">
          <span className={clsx('grow truncate font-semibold', (hasEnded || !task.title) && 'text-muted')}>
            {task.title || t('editor.card.untitled')}
          </span>
          {task.needsAcceptance && <UserCheck aria-label={t('editor.field.needsAcceptance')} className="text-muted" />}
        </span>
        <span className="truncate text-small text-muted">
          <span className={clsx(task.member && 'font-medium text-ink')}>
            {isApproval ? t('editor.card.you') : (task.member ?? task.role ?? author ?? t('editor.anyone'))}
          </span>
          {` · ${t(`ui.task.kind.${task.kind}`)}`}
        </span>
        <span className={clsx('flex items-center gap-1 text-small', note?.colour ?? 'text-muted')}>
          {note?.icon && <note.icon aria-hidden className="size-3" />}
          <span className="truncate">{words}</span>
          {note?.more ? <span className="font-semibold">+{note.more}</span> : null}
        </span>
      </div>
      <Handle type="target" position={SIDES[direction].target} />
      <Handle type="source" position={SIDES[direction].source} />
    </>
  )
})
