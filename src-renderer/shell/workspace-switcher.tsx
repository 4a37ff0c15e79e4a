import { Check, ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { type ReactNode, useRef } from 'react'
import { openCodeSearch } from '../code/open.ts'
import { ProblemToast } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { editDraft } from '../new-run/draft.ts'
import { useSettingUp } from '../setup/setup-command.ts'
import { navigate } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'
import { chooseWorkspace, useChosenWorkspace } from '../state/workspace-filter.ts'
import { useText } from '../text/use-text.ts'

const ITEM = 'relative block cursor-pointer rounded-md py-1.5 pr-3 pl-7 outline-none data-highlighted:bg-hover'

function startInAnotherRepository(): void {
  editDraft({ repository: '' })
  navigate({ screen: 'new' })
}

export function WorkspaceSwitcher(): ReactNode {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const chosen = useChosenWorkspace()
  const remove = useAction((path: string) => call('removeWorkspace', { path }))
  const shown = chosen ?? (workspaces.length === 1 ? workspaces[0] : undefined)
  const name = shown?.name ?? t(workspaces.length > 0 ? 'ui.workspace.all' : 'ui.app.shortName')
  // A dialog opens once the focus is back on the trigger, so that it can return it there.
  const toOpen = useRef<() => void>(undefined)
  const openDialog = (): void => {
    if (toOpen.current) queueMicrotask(toOpen.current)
    toOpen.current = undefined
  }
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        title={t('ui.workspace.switch')}
        className="flex h-8 min-w-0 grow items-center justify-between gap-1 rounded-md px-1.5 font-semibold hover:bg-hover"
      >
        <span className="truncate">{name}</span>
        <ChevronDown aria-hidden className="text-muted" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          onCloseAutoFocus={openDialog}
          className="floating max-h-[70vh] w-72 overflow-y-auto p-1"
        >
          <DropdownMenu.RadioGroup
            value={chosen?.path ?? ''}
            onValueChange={(path) => chooseWorkspace(path || undefined)}
          >
            <Choice path="" name={t('ui.workspace.all')} />
            {workspaces.map((workspace) => (
              <Choice key={workspace.path} path={workspace.path} name={workspace.name} />
            ))}
          </DropdownMenu.RadioGroup>
          <DropdownMenu.Separator className="my-1 border-t" />
          <DropdownMenu.Item className={ITEM} onSelect={startInAnotherRepository}>
            {t('ui.workspace.another')}
          </DropdownMenu.Item>
          {workspaces.length > 0 && (
            <DropdownMenu.Item className={ITEM} onSelect={() => (toOpen.current = () => openCodeSearch(shown?.path))}>
              {shown ? t('code.open', { name: shown.name }) : t('code.title')}
            </DropdownMenu.Item>
          )}
          {shown && (
            <DropdownMenu.Item
              className={ITEM}
              onSelect={() => (toOpen.current = () => useSettingUp.setState({ workspace: shown.path }))}
            >
              {t('ui.setup.open', { name: shown.name })}
            </DropdownMenu.Item>
          )}
          {shown && (
            <DropdownMenu.Item className={ITEM} onSelect={() => remove.start(shown.path)}>
              {t('ui.workspace.remove', { name: shown.name })}
            </DropdownMenu.Item>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
      <ProblemToast refusal={remove.refusal} onDismiss={remove.dismiss} />
    </DropdownMenu.Root>
  )
}

function Choice({ path, name }: { path: string; name: string }): ReactNode {
  return (
    <DropdownMenu.RadioItem value={path} title={path} className={ITEM}>
      <DropdownMenu.ItemIndicator className="absolute top-2.25 left-2">
        <Check aria-hidden />
      </DropdownMenu.ItemIndicator>
      <span className="block truncate">{name}</span>
      <span className="block truncate text-small text-muted">{path}</span>
    </DropdownMenu.RadioItem>
  )
}
