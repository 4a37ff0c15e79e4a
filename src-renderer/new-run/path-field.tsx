import { FolderOpen } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { DesktopApi } from '#shared/api/desktop.ts'
import { Button } from '../components/button.tsx'
import { DialogFrame } from '../components/dialog-frame.tsx'
import { Problems } from '../components/problems.tsx'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { FolderBrowser, type Wanted } from './folder-browser.tsx'

const LOOKS = {
  scrim: 'z-40',
  box: 'floating fixed top-1/2 left-1/2 flex h-130 max-h-[90dvh] w-150 -translate-1/2 flex-col gap-3 p-5',
  title: 'text-title font-semibold',
}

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
    <>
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
        <Button icon={FolderOpen} onClick={() => (desktop ? native.start(desktop) : setBrowsing(true))}>
          {t(`ui.browse.${wanted}.open`)}
        </Button>
      </div>
      <Problems refusal={native.refusal} />
      {isBrowsing && (
        <DialogFrame title={t(`ui.browse.${wanted}.title`)} looks={LOOKS} onClose={() => setBrowsing(false)}>
          <FolderBrowser wanted={wanted} startIn={startIn} onDone={choose} />
        </DialogFrame>
      )}
    </>
  )
}
