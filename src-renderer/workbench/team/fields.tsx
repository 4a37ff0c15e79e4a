// The labelled fields of a member's and a team's forms.
import { clsx } from 'clsx'
import { type ComponentProps, type ReactNode, useId } from 'react'
import { call } from '../../engine/connection.ts'
import { useReplica } from '../../state/use-replica.ts'
import { useText } from '../../text/use-text.ts'

interface RowProps {
  label: string
  hint?: ReactNode
  /** The id of its one control. The hint's is made from it. */
  control?: string
  children: ReactNode
}

export function Row({ label, hint, control, children }: RowProps): ReactNode {
  const Label = control ? 'label' : 'span'
  return (
    <div className="grid items-baseline gap-x-3 gap-y-1 sm:grid-cols-[8rem_minmax(0,1fr)]">
      <Label htmlFor={control} className="text-muted">
        {label}
      </Label>
      <div className="space-y-1">
        {children}
        <div id={control && `${control}-hint`} className="text-small text-muted empty:hidden">
          {hint}
        </div>
      </div>
    </div>
  )
}

interface Editing {
  value: string
  onText: (text: string) => void
}

type TextRowProps = Editing & Pick<RowProps, 'label' | 'hint'> & ComponentProps<'input'>

export function TextRow({ label, hint, onText, className, ...props }: TextRowProps): ReactNode {
  const id = useId()
  return (
    <Row label={label} hint={hint} control={id}>
      <input
        id={id}
        aria-describedby={`${id}-hint`}
        autoComplete="off"
        {...props}
        onChange={(event) => onText(event.target.value)}
        className={clsx('field w-full', className)}
      />
    </Row>
  )
}

const ROLES = { read: (): Promise<string[]> => call('listRoles', {}) }

export function RoleRow(editing: Editing): ReactNode {
  const { t } = useText()
  const list = useId()
  const roles = useReplica(ROLES).value
  return (
    <>
      <datalist id={list}>
        {roles?.map((role) => (
          <option key={role}>{role}</option>
        ))}
      </datalist>
      <TextRow label={t('teams.member.role')} hint={t('teams.member.roleHint')} list={list} {...editing} />
    </>
  )
}
