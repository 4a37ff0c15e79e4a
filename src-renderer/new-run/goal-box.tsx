import { clsx } from 'clsx'
import { FileText, Paperclip, X } from 'lucide-react'
import { type DragEvent, type ReactNode, useRef, useState } from 'react'
import { Button, IconButton } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { useAction } from '../state/use-action.ts'
import { formatBytes } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { attach, detach, useAttachments } from './attachments.ts'
import { editDraft, useDraft } from './draft.ts'

/** The goal, and the files that go with it. */
export function GoalBox({ takesFocus }: { takesFocus: boolean }): ReactNode {
  const { t } = useText()
  const goal = useDraft((draft) => draft.goal)
  const attaching = useAction(attach)
  const picker = useRef<HTMLInputElement>(null)
  const [isTarget, setTarget] = useState(false)
  const takeFiles = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setTarget(event.type === 'dragover')
    if (event.type === 'drop') attaching.start([...event.dataTransfer.files])
  }
  return (
    <>
      <div
        onDragOver={takeFiles}
        onDragLeave={takeFiles}
        onDrop={takeFiles}
        className={clsx(
          'rounded-lg border border-edge outline-offset-1 outline-active has-[textarea:focus]:outline-2',
          isTarget ? 'bg-active-soft outline-2 outline-dashed' : 'bg-card',
        )}
      >
        <textarea
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- it is what the screen is opened for
          autoFocus={takesFocus}
          aria-label={t('goalForm.label')}
          placeholder={t('goalForm.placeholder')}
          value={goal}
          onChange={({ target }) => editDraft({ goal: target.value })}
          onPaste={(event) => {
            const { files, types } = event.clipboardData
            // A word processor offers a picture of the text beside the text.
            if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return
            event.preventDefault()
            attaching.start([...files])
          }}
          className="block field-sizing-content max-h-72 min-h-20 w-full resize-none px-3 pt-2.5 text-title outline-none placeholder:text-muted"
        />
        <div className="flex flex-wrap items-center gap-1.5 p-1.5">
          <Button look="quiet" icon={Paperclip} busy={attaching.busy} onClick={() => picker.current?.click()}>
            {t('goalForm.attach')}
          </Button>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              attaching.start([...(target.files ?? [])])
              // Otherwise the same file could not be picked again after it was removed.
              target.value = ''
            }}
          />
          <AttachedFiles />
        </div>
      </div>
      <Problems refusal={attaching.refusal} />
    </>
  )
}

function AttachedFiles(): ReactNode {
  const { t } = useText()
  const { files } = useAttachments()
  if (files.length === 0) return <span className="text-small text-muted">{t('goalForm.attachHint')}</span>
  return (
    <ul aria-label={t('goalForm.attached')} className="flex min-w-0 flex-wrap gap-1.5">
      {files.map((file, index) => (
        <li key={index} className="flex max-w-64 items-center gap-1.5 rounded-md border bg-shade pl-2">
          <FileText aria-hidden className="shrink-0 text-muted" />
          <span className="truncate">{file.name}</span>
          <span className="shrink-0 text-small text-muted">{formatBytes(file.bytes)}</span>
          <IconButton icon={X} label={t('goalForm.detach', { name: file.name })} onClick={() => detach(file)} />
        </li>
      ))}
    </ul>
  )
}
