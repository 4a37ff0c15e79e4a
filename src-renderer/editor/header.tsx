import { clsx } from 'clsx'
import { ArrowLeft, Check, Redo2, Trash2, TriangleAlert, Undo2 } from 'lucide-react'
import { Popover } from 'radix-ui'
import { type ReactNode, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { Button, IconButton } from '../components/button.tsx'
import { Confirm } from '../components/confirm.tsx'
import { hasEnded } from '../run/standing.ts'
import { navigate } from '../state/navigation.ts'
import { joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { useField } from './fields/use-field.ts'
import { FaultList } from './panel/lists.tsx'
import { fieldId, goTo } from './state/attention.ts'
import { typeInto } from './state/commands.ts'
import { discard, submit } from './state/errands.ts'
import type { Fault } from './state/findings.ts'
import { redo, undo } from './state/history.ts'
import { closeDialog, update, useEditor } from './state/store.ts'

const GOAL = { part: 'plan', name: '', key: 'goal' } as const

export function Header(): ReactNode {
  const { t } = useText()
  const { run, subject, workspace, keeping, isSubmitting, canUndo, canRedo } = useEditor(
    useShallow(({ run, workspace, keeping, busy, past, future }) => ({
      run: run?.id,
      subject: !run
        ? ('new' as const)
        : hasEnded(run)
          ? ('over' as const)
          : run.phase === 'staged'
            ? ('staged' as const)
            : ('active' as const),
      workspace,
      keeping,
      isSubmitting: busy === 'submit',
      canUndo: past.length > 0,
      canRedo: future.length > 0,
    })),
  )
  return (
    <header className="flex shrink-0 items-start gap-1 px-3 pt-2">
      <h1 className="sr-only">{t('editor.title')}</h1>
      <IconButton
        icon={ArrowLeft}
        label={t('editor.leave')}
        className="mt-0.5"
        onClick={() => navigate(run === undefined ? { screen: 'home' } : { screen: 'run', run })}
      />
      <div className="mr-2 min-w-0 grow">
        <Goal />
        <p className="truncate px-1.75 text-small text-muted">
          {joinFacts(t(`editor.subject.${subject}`), lastSegment(workspace))}
          {keeping && (
            <span className={clsx(keeping === 'failed' && 'text-bad')}> · {t(`editor.keeping.${keeping}`)}</span>
          )}
        </p>
      </div>
      <div className="flex items-center gap-1">
        <IconButton icon={Undo2} label={t('ui.shortcuts.does.undo')} disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label={t('ui.shortcuts.does.redo')} disabled={!canRedo} onClick={redo} />
        <Confirm
          question={t('editor.discard.question')}
          consequence={t(run === undefined ? 'editor.discard.ofNew' : 'editor.discard.ofRun')}
          answer={t('editor.discard.label')}
          onConfirm={discard}
        >
          <IconButton icon={Trash2} label={t('editor.discard.label')} disabled={!keeping} />
        </Confirm>
        <Faults />
        <Button look="primary" className="ml-1" busy={isSubmitting} onClick={submit}>
          {t(`editor.submit.${subject}`)}
        </Button>
      </div>
    </header>
  )
}

function Goal(): ReactNode {
  const { label, placeholder, value } = useField(GOAL)
  return (
    <textarea
      id={fieldId(GOAL.part, GOAL.key)}
      aria-label={label}
      placeholder={placeholder}
      value={value as string}
      // oxlint-disable-next-line jsx-a11y/no-autofocus
      autoFocus={value === ''}
      onChange={({ target }) => typeInto(GOAL, target.value)}
      className="field-sizing-content block max-h-8 w-full resize-none overflow-hidden rounded-md border border-transparent px-1.5 py-0.75 text-title font-semibold -outline-offset-1 placeholder:font-normal hover:border-edge focus:max-h-40 focus:overflow-auto"
    />
  )
}

function Faults(): ReactNode {
  const { t } = useText()
  const count = useEditor(({ findings }) => findings.faults.length)
  const isOpen = useEditor(({ dialog }) => dialog === 'faults')
  const chosen = useRef<Fault>(undefined)
  const choose = (fault: Fault): void => {
    chosen.current = fault
    closeDialog()
  }
  const goToChosen = (event: Event): void => {
    if (!chosen.current) return
    event.preventDefault()
    goTo(chosen.current)
    chosen.current = undefined
  }
  return (
    <Popover.Root open={isOpen} onOpenChange={(open) => update({ dialog: open ? 'faults' : undefined })}>
      <Popover.Trigger asChild>
        <Button
          look="quiet"
          icon={count > 0 ? TriangleAlert : Check}
          className={count > 0 ? 'text-bad!' : 'text-good!'}
        >
          {count > 0 ? t('editor.faults', { count }) : t('editor.sound')}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t('editor.overview.faults')}
          align="end"
          sideOffset={4}
          onCloseAutoFocus={goToChosen}
          className="floating max-h-[60vh] w-96 space-y-1 overflow-y-auto px-3.5 py-2.5"
        >
          <p className="text-muted">{t(count > 0 ? 'editor.faultsLead' : 'editor.soundLead')}</p>
          <FaultList onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
