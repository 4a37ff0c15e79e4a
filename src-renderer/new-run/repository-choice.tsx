import { FolderGit2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { editDraft } from './draft.ts'
import { PathField } from './path-field.tsx'

export function RepositoryChoice({ path, onChange }: { path: string; onChange: () => void }): ReactNode {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const choose = (repository: string): void => {
    editDraft({ repository })
    onChange()
  }
  return (
    <section className="space-y-2">
      <div>
        <h2 className="font-semibold">{t('ui.newRun.repository')}</h2>
        <p className="text-muted">{t('ui.newRun.repositoryHint')}</p>
      </div>
      <PathField wanted="folder" path={path} startIn={path} takesFocus={path === ''} onChange={choose} />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {workspaces.map((workspace) => (
          <Button
            key={workspace.path}
            look="quiet"
            icon={FolderGit2}
            title={workspace.path}
            aria-pressed={workspace.path === path}
            className="aria-pressed:bg-hover aria-pressed:text-ink"
            onClick={() => choose(workspace.path)}
          >
            {workspace.name}
          </Button>
        ))}
      </div>
    </section>
  )
}
