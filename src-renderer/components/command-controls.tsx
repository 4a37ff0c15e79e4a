import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { type ReactNode, useRef } from 'react'
import { type Command, invoke, useFeedback } from '../state/commands.ts'
import { Button, type ButtonProps, IconButton } from './button.tsx'

interface CommandButtonProps extends ButtonProps {
  command: Command
  isIconOnly?: boolean
}

export function CommandButton({ command, isIconOnly, ...props }: CommandButtonProps): ReactNode {
  const { id, label, icon, hint } = command
  const busy = useFeedback(({ underWay }) => underWay.has(id))
  const shared = { icon, busy, onClick: () => invoke(command), ...props }
  if (isIconOnly) return <IconButton label={label} {...shared} />
  return (
    <Button title={hint} {...shared}>
      {label}
    </Button>
  )
}

export function CommandMenu({ label, commands }: { label: string; commands: Command[] }): ReactNode {
  const chosen = useRef<Command>(undefined)
  // Only once the focus is back on the trigger, so that a dialog which the command opens can return it there.
  const invokeChosen = (): void => {
    const command = chosen.current
    chosen.current = undefined
    if (command) queueMicrotask(() => invoke(command))
  }
  if (commands.length === 0) return null
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label={label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" sideOffset={4} onCloseAutoFocus={invokeChosen} className="floating w-76 p-1">
          {commands.map((command) => (
            <DropdownMenu.Item
              key={command.id}
              onSelect={() => (chosen.current = command)}
              className="flex cursor-pointer gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover"
            >
              <command.icon aria-hidden className="mt-0.75 text-muted" />
              <span>
                {command.label}
                <span className="block text-small text-muted">{command.hint}</span>
              </span>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
