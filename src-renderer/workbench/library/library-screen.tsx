// The library: one list and one search, beside the entry that is open.
import { clsx } from 'clsx'
import { ArrowLeft, BookOpen, Eye, FolderInput, FolderOutput, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { ENTRY_TYPES, type EntryType } from '#shared/workbench/library.ts'
import { Button } from '../../components/button.tsx'
import { SearchField } from '../../components/fields.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { ScreenHeader } from '../../components/screen-frame.tsx'
import { useText } from '../../text/use-text.ts'
import { EntryEditor, NewEntry } from './entry-editor.tsx'
import { EntryList } from './entry-list.tsx'
import { NEW, openInLibrary, PREVIEW } from './places.ts'
import { PreviewPane } from './preview-pane.tsx'
import { SkillsDialog } from './skills-dialog.tsx'
import { useEntry, useListing } from './use-entries.ts'

const PAGE = 200

export default function LibraryScreen({ path: [open] }: { path: string[] }): ReactNode {
  const { t } = useText()
  const [query, setQuery] = useState('')
  const [type, setType] = useState<EntryType>()
  const [transfer, setTransfer] = useState<{ exported?: string[] }>()
  const [most, setMost] = useState(PAGE)
  const words = query.trim()
  const { value: listing, refusal } = useListing(words, type, most)
  const { rows = [], skills = [], found = 0 } = listing ?? {}

  const actions = (
    <>
      <Button look="quiet" icon={FolderInput} onClick={() => setTransfer({})}>
        <span className="@max-xl:sr-only">{t('library.skills.import')}</span>
      </Button>
      {skills.length > 0 && (
        <Button look="quiet" icon={FolderOutput} onClick={() => setTransfer({ exported: skills })}>
          <span className="@max-xl:sr-only">{t('library.skills.export')}</span>
        </Button>
      )}
      <Button icon={Plus} className="ml-1" onClick={() => openInLibrary(NEW)}>
        {t('library.newTitle')}
      </Button>
    </>
  )
  return (
    <div className="flex h-full flex-col">
      <ScreenHeader title={t('library.title')} actions={actions} />
      <div className="flex min-h-0 grow">
        <search className={clsx('flex w-full shrink-0 flex-col lg:w-88 lg:border-r', open && 'max-lg:hidden')}>
          <div className="space-y-2 px-4 pt-3 pb-2">
            <div className="flex gap-2 *:first:grow">
              <SearchField label={t('library.search')} value={query} onText={setQuery} />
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
              {listing && (found > 0 || listing.isEmpty ? t('library.count', { count: found }) : t('library.noMatch'))}
            </output>
          </div>
          <EntryList
            key={`${type} ${words}`}
            entries={rows}
            open={open}
            onEnd={() => (rows.length < found ? setMost(rows.length + PAGE) : undefined)}
          />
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
            {listing && <Pane key={open} open={open} isEmpty={listing.isEmpty} type={type} />}
          </div>
        </div>
      </div>
      {transfer && <SkillsDialog {...transfer} onClose={() => setTransfer(undefined)} />}
    </div>
  )
}

function Pane({ open, isEmpty, type }: { open?: string; isEmpty: boolean; type?: EntryType }): ReactNode {
  if (open === NEW) return <NewEntry type={type ?? 'rule'} />
  if (open === PREVIEW) return <PreviewPane />
  return open ? <OpenEntry id={open} /> : <NothingOpen state={isEmpty ? 'empty' : 'choose'} />
}

function OpenEntry({ id }: { id: string }): ReactNode {
  const { value, refusal } = useEntry(id)
  if (!value) return <Problems refusal={refusal} />
  return value.entry ? <EntryEditor entry={value.entry} /> : <NothingOpen state="gone" />
}

function NothingOpen({ state }: { state: 'empty' | 'choose' | 'gone' }): ReactNode {
  const { t } = useText()
  return (
    <EmptyState icon={BookOpen} title={t(`library.${state}`)} hint={t(`library.${state}Hint`)}>
      {state === 'empty' && (
        <Button look="primary" icon={Plus} onClick={() => openInLibrary(NEW)}>
          {t('library.firstEntry')}
        </Button>
      )}
      {state === 'choose' && <Button onClick={() => openInLibrary(PREVIEW)}>{t('library.preview.open')}</Button>}
    </EmptyState>
  )
}
