import { Command as Menu } from 'cmdk'
import { FolderGit2, Search } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { LONGEST_CODE_QUERY } from '#shared/code.ts'
import { EmptyState } from '../components/layout.tsx'
import { Modal } from '../components/modal.tsx'
import { useLocation } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { Hits } from './hits.tsx'
import { closeCodeSearch, openCodeSearch, useCodeSearch } from './open.ts'
import { Overview } from './overview.tsx'

export function CodeSearchDialog(): ReactNode {
  const { t } = useText()
  const { isOpen, workspace: asked } = useCodeSearch()
  const openRun = useLocation((location) => (location.screen === 'run' ? location.run : undefined))
  const ofRun = useSnapshot(({ runs }) => runs.find(({ id }) => id === openRun)?.workspace)
  const chosen = useChosenWorkspace()?.path
  const first = useSnapshot(({ workspaces }) => workspaces[0]?.path)
  const workspace = asked ?? ofRun ?? chosen ?? first
  if (!isOpen) return null
  return (
    <Modal title={t('code.title')} isBare={workspace !== undefined} onClose={closeCodeSearch}>
      {workspace === undefined ? (
        <EmptyState icon={FolderGit2} title={t('code.noRepository')} hint={t('code.noRepositoryHint')} />
      ) : (
        <Finder workspace={workspace} />
      )}
    </Modal>
  )
}

function Finder({ workspace }: { workspace: string }): ReactNode {
  const { t } = useText()
  const [typed, setTyped] = useState('')
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const query = typed.trim()
  return (
    <Menu label={t('code.title')} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
      <div className="flex items-center gap-2 border-b px-3.5">
        <Search aria-hidden className="text-muted" />
        <Menu.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={LONGEST_CODE_QUERY}
          placeholder={t('code.placeholder')}
          className="h-11 min-w-0 grow outline-none"
        />
        <select
          aria-label={t('code.repository')}
          title={workspace}
          value={workspace}
          onChange={(event) => openCodeSearch(event.target.value)}
          // The list would take the arrow keys and Enter.
          onKeyDown={(event) => event.key !== 'Tab' && event.stopPropagation()}
          className="field w-auto max-w-40 truncate"
        >
          {[...new Set([...workspaces.map(({ path }) => path), workspace])].map((path) => (
            <option key={path} value={path}>
              {lastSegment(path)}
            </option>
          ))}
        </select>
      </div>
      {!query && <Overview key={workspace} workspace={workspace} />}
      <Hits key={`hits in ${workspace}`} workspace={workspace} query={query} />
    </Menu>
  )
}
