import { FolderOpen } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import type { DesktopApi } from '#shared/api/desktop.ts'
import { Button } from '../components/button.tsx'
import { ignoreWhileComposing } from '../components/ime.ts'
import { Problems } from '../components/problems.tsx'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { FolderBrowser, type Wanted } from './folder-browser.tsx'

interface PathFieldProps {
  wanted: Wanted
  path: string
  /** Where browsing begins. Empty: the home folder. */
  startIn: string
  takesFocus?: boolean
  onChange: (path: string) => void
}

/** A path to type or to browse for: with the system's dialog in the desktop window, and with our own elsewhere. */
export function PathField({ wanted, path, startIn, takesFocus, onChange }: PathFieldProps): ReactNode {
  const { t } = useText()
  const [isBrowsing, setBrowsing] = useState(false)
  const choose = (chosen: string | undefined): void => {
    setBrowsing(false)
    if (chosen !== undefined) onChange(chosen)
  }
  const native = useAction((desktop: DesktopApi) =>
    (wanted === 'folder' ? desktop.chooseFolder() : desktop.choosePlanFile(startIn)).then(choose),
  )
  const { desktop } = window
  return (
    <Dialog.Root open={isBrowsing} onOpenChange={(open) => (desktop ? native.start(desktop) : setBrowsing(open))}>
      <div className="flex gap-2">
        <input
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- nothing can start without it
          autoFocus={takesFocus}
          aria-label={t(`ui.browse.${wanted}.field`)}
          placeholder={t(`ui.browse.${wanted}.placeholder`)}
          value={path}
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          className="field min-w-0 grow"
        />
        <Dialog.Trigger asChild>
          <Button icon={FolderOpen}>{t(`ui.browse.${wanted}.open`)}</Button>
        </Dialog.Trigger>
      </div>
      <Problems refusal={native.refusal} />
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onEscapeKeyDown={ignoreWhileComposing}
          className="floating fixed top-1/2 left-1/2 flex h-130 max-h-[90dvh] w-150 -translate-1/2 flex-col gap-3 p-5"
        >
          <Dialog.Title className="text-title font-semibold">{t(`ui.browse.${wanted}.title`)}</Dialog.Title>
          <FolderBrowser wanted={wanted} startIn={startIn} onDone={choose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
