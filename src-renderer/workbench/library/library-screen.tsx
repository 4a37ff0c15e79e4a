// The library: one list and one search, beside the entry that is open.
import { clsx } from 'clsx'
import { ArrowLeft, BookOpen, Eye, FolderInput, FolderOutput, Plus } from 'lucide-react'
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react'
import { searchEntries } from '#shared/library/search.ts'
import { ENTRY_TYPES, type EntryType } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { EntryEditor, NewEntry } from './entry-editor.tsx'
import { EntryList } from './entry-list.tsx'
import { NEW, openInLibrary, PREVIEW } from './places.ts'
import { PreviewPane } from './preview-pane.tsx'
import { SkillsDialog } from './skills-dialog.tsx'

export default function LibraryScreen({ path: [open] }: { path: string[] }): ReactNode {
  const { t } = useText()
  const { value: entries, refusal } = useRecords('entry')
  const [query, setQuery] = useState('')
  const [type, setType] = useState<EntryType>()
  const [transfer, setTransfer] = useState<{ exported?: string[] }>()
  const words = useDeferredValue(query.trim())
  const shown = useMemo(() => {
    const ofType = (entries ?? []).filter((entry) => !type || entry.type === type).toReversed()
    return words ? searchEntries(ofType, words) : ofType
  }, [entries, type, words])
  const skills = shown.filter((entry) => entry.type === 'skill').map(({ id }) => id)

  return (
    <div className="flex h-full">
      <search className={clsx('flex w-full shrink-0 flex-col lg:w-88 lg:border-r', open && 'max-lg:hidden')}>
        <div className="space-y-2 p-4 pb-2">
          <div className="flex items-center gap-1">
            <h1 className="grow text-title font-semibold">{t('library.title')}</h1>
            <IconButton icon={FolderInput} label={t('library.skills.import')} onClick={() => setTransfer({})} />
            {skills.length > 0 && (
              <IconButton
                icon={FolderOutput}
                label={t('library.skills.export')}
                onClick={() => setTransfer({ exported: skills })}
              />
            )}
            <Button icon={Plus} className="ml-1" onClick={() => openInLibrary(NEW)}>
              {t('library.new')}
            </Button>
          </div>
          <div className="flex gap-2">
            <input
              type="search"
              aria-label={t('library.search')}
              placeholder={t('library.search')}
              maxLength={200}
              value={query}
              onChange={(event) => setQuery(event.target.value)}
              className="field min-w-0 grow"
            />
            <select
              aria-label={t('library.filter')}
              value={type ?? ''}
              onChange={(event) => setType(ENTRY_TYPES.find((one) => one === event.target.value))}
              className="field shrink-0"
            >
              <option value="">{t('library.all')}</option>
              {ENTRY_TYPES.map((one) => (
                <option key={one} value={one}>
                  {t(`library.type.${one}`)}
                </option>
              ))}
            </select>
          </div>
          <Problems refusal={refusal} />
          <output className="block text-small text-muted">
            {entries &&
              (shown.length > 0 || entries.length === 0
                ? t('library.count', { count: shown.length })
                : t('library.noMatch'))}
          </output>
        </div>
        <EntryList key={`${type} ${words}`} entries={shown} open={open} />
        <div className="border-t p-1.5">
          <Button look="quiet" icon={Eye} className="w-full justify-start!" onClick={() => openInLibrary(PREVIEW)}>
            {t('library.preview.title')}
          </Button>
        </div>
      </search>
      <div className={clsx('relative min-w-0 grow overflow-y-auto', !open && 'max-lg:hidden')}>
        <div className="mx-auto max-w-3xl space-y-3 p-4 lg:px-8">
          <Button look="quiet" icon={ArrowLeft} className="lg:hidden" onClick={() => openInLibrary()}>
            {t('library.back')}
          </Button>
          {entries && <Pane key={open} open={open} entries={entries} type={type} />}
        </div>
      </div>
      {transfer && <SkillsDialog {...transfer} onClose={() => setTransfer(undefined)} />}
    </div>
  )
}

function Pane({ open, entries, type }: { open?: string; entries: Stored<'entry'>[]; type?: EntryType }): ReactNode {
  const { t } = useText()
  if (open === NEW) return <NewEntry type={type ?? 'rule'} />
  if (open === PREVIEW) return <PreviewPane />
  const entry = entries.find(({ id }) => id === open)
  if (entry) return <EntryEditor entry={entry} />
  const state = open ? 'gone' : entries.length > 0 ? 'choose' : 'empty'
  return (
    <div className="pt-[18vh]">
      <EmptyState icon={BookOpen} title={t(`library.${state}`)} hint={t(`library.${state}Hint`)}>
        {state === 'empty' && (
          <Button look="primary" icon={Plus} onClick={() => openInLibrary(NEW)}>
            {t('library.firstEntry')}
          </Button>
        )}
        {state === 'choose' && <Button onClick={() => openInLibrary(PREVIEW)}>{t('library.preview.open')}</Button>}
      </EmptyState>
    </div>
  )
}
