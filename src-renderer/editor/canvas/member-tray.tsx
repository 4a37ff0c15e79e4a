import { GripVertical, Plus, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Member } from '#shared/plan/plan.ts'
import { IconButton } from '../../components/button.tsx'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { select } from '../state/attention.ts'
import { faultsAt } from '../state/checking.ts'
import { addMember } from '../state/commands.ts'
import { useEditor } from '../state/store.ts'

export const MEMBER_DRAG_TYPE = 'application/x-plan-member'

/** The team, each member ready to be dragged onto a task. */
export function MemberTray(): ReactNode {
  const { t } = useText()
  const members = useEditor(({ plan }) => plan.members)
  return (
    <section
      aria-label={t('editor.view.members')}
      className="@container flex shrink-0 items-center gap-2 border-t px-3"
    >
      <ul className="relative flex min-w-0 gap-1.5 overflow-x-auto px-1 py-2">
        {members.map((member) => (
          <Chip key={member.name} member={member} />
        ))}
      </ul>
      <IconButton icon={Plus} label={t('editor.addMember')} onClick={addMember} />
      {members.length < 5 && (
        <p className="ml-auto shrink-0 text-small text-muted @max-3xl:hidden">{t('editor.tray.hint')}</p>
      )}
    </section>
  )
}

function Chip({ member: { name, role, model, effort } }: { member: Member }): ReactNode {
  const { t } = useText()
  const tasks = useEditor(({ plan }) => plan.tasks.filter(({ member }) => member === name).length)
  const isSelected = useEditor(({ selection }) => selection.member === name)
  const isFaulty = useEditor(({ findings }) => faultsAt(findings.faults, { part: 'members', name }).length > 0)
  return (
    <li className="shrink-0">
      <button
        type="button"
        draggable
        onDragStart={({ dataTransfer }) => dataTransfer.setData(MEMBER_DRAG_TYPE, name)}
        aria-pressed={isSelected}
        title={joinFacts(model, effort, t('editor.tray.hint'))}
        onClick={() => select({ member: isSelected ? undefined : name })}
        className="flex max-w-52 cursor-grab! items-center gap-1 rounded-lg border border-edge bg-card py-0.5 pr-2.5 pl-1 text-left hover:bg-hover aria-pressed:border-active"
      >
        {isFaulty ? (
          <TriangleAlert aria-label={t('editor.tray.faulty')} className="text-bad" />
        ) : (
          <GripVertical aria-hidden className="text-muted" />
        )}
        <span className="min-w-0">
          <span className="block truncate font-semibold">{name}</span>
          <span className="block truncate text-small text-muted">
            {joinFacts(role, tasks > 0 && t('editor.tasks', { count: tasks }))}
          </span>
        </span>
      </button>
    </li>
  )
}
