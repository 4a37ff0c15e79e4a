import { Fragment, type ReactNode } from 'react'
import { parseKeybinding } from 'tinykeys'
import { type ShortcutName, SHORTCUTS } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'

const CAPS: Record<string, string> = { Meta: '⌘', Control: 'Ctrl', Escape: 'Esc', ArrowDown: '↓', ArrowUp: '↑' }

function capsOf(keys: string): string[] {
  return parseKeybinding(keys).map(([modifiers, , key]) =>
    [...modifiers, typeof key === 'string' ? key : '1–9'].map((name) => CAPS[name] ?? name).join(' '),
  )
}

export function Keys({ shortcut }: { shortcut: ShortcutName }): ReactNode {
  const { t } = useText()
  return (
    <span className="inline-flex shrink-0 items-center gap-1 text-small whitespace-nowrap text-muted">
      {SHORTCUTS[shortcut].keys.map((keys, alternative) => (
        <Fragment key={keys}>
          {alternative > 0 && '/'}
          {capsOf(keys).map((cap, press) => (
            <Fragment key={press}>
              {press > 0 && t('ui.shortcuts.then')}
              <kbd className="min-w-5 rounded-sm border bg-shade px-1 text-center font-sans">{cap}</kbd>
            </Fragment>
          ))}
        </Fragment>
      ))}
    </span>
  )
}
