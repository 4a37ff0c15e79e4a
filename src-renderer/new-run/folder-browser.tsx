import { ArrowUp, FileText, Folder, FolderGit2, type LucideIcon } from 'lucide-react'
import { type ReactNode, useMemo, useRef, useState } from 'react'
import type { FolderListing } from '#shared/api/api.ts'
import { Button, IconButton } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useReplica } from '../state/use-replica.ts'
import { useText } from '../text/use-text.ts'

export type Wanted = 'folder' | 'file'
type Entry = FolderListing['entries'][number]

const ICONS: Record<Entry['kind'], LucideIcon> = { folder: Folder, repository: FolderGit2, file: FileText }

interface FolderBrowserProps {
  wanted: Wanted
  startIn: string
  /** Undefined when cancelled. */
  onDone: (path: string | undefined) => void
}

export function FolderBrowser({ wanted, startIn, onDone }: FolderBrowserProps): ReactNode {
  const { t } = useText()
  const [folder, setFolder] = useState(startIn)
  const [typed, setTyped] = useState<string>()
  const pathInput = useRef<HTMLInputElement>(null)
  const query = useMemo(() => ({ read: () => call('listFolder', { path: folder.trim() || undefined }) }), [folder])
  const { value: listing, refusal } = useReplica(query)
  const entries = listing?.entries.filter(({ kind }) => wanted === 'file' || kind !== 'file')
  const path = typed ?? listing?.path ?? folder

  const visit = (next: string): void => {
    setFolder(next)
    setTyped(next)
    // The entry that had the focus is about to go.
    pathInput.current?.focus()
  }
  const submit = (): void => (wanted === 'file' && /\.(ya?ml|json)$/i.test(path) ? onDone(path) : visit(path))

  return (
    <>
      <Form className="flex items-center gap-2" onSubmit={submit}>
        <input
          ref={pathInput}
          aria-label={t('ui.browse.path')}
          value={path}
          spellCheck={false}
          onChange={(event) => setTyped(event.target.value)}
          className="field min-w-0 grow"
        />
        <IconButton
          icon={ArrowUp}
          label={t('ui.browse.up')}
          disabled={listing?.parent === undefined}
          onClick={() => visit(listing?.parent ?? '')}
        />
      </Form>
      <Problems refusal={refusal} />
      <ul className="min-h-0 grow overflow-y-auto rounded-md border p-1">
        {entries?.map((entry) => (
          <EntryRow key={entry.path} entry={entry} onPick={entry.kind === 'file' ? onDone : visit} />
        ))}
        {entries?.length === 0 && <li className="p-6 text-center text-muted">{t(`ui.browse.${wanted}.empty`)}</li>}
      </ul>
      <div className="flex justify-end gap-2">
        <Button onClick={() => onDone(undefined)}>{t('ui.common.cancel')}</Button>
        {wanted === 'folder' && (
          <Button look="primary" disabled={path === ''} onClick={() => onDone(path)}>
            {t('ui.browse.choose')}
          </Button>
        )}
      </div>
    </>
  )
}

function EntryRow({ entry, onPick }: { entry: Entry; onPick: (path: string) => void }): ReactNode {
  const { t } = useText()
  const Icon = ICONS[entry.kind]
  return (
    <li>
      <button
        type="button"
        onClick={() => onPick(entry.path)}
        className="flex h-8 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover"
      >
        <Icon aria-hidden className="text-muted" />
        <span className="grow truncate">{entry.name}</span>
        {entry.kind === 'repository' && <span className="text-small text-muted">{t('ui.browse.repository')}</span>}
      </button>
    </li>
  )
}
