import { FolderOpen } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { SkillTransfer } from '#shared/api/library.ts'
import { Refusal } from '#shared/problem.ts'
import type { Scope } from '#shared/workbench/library.ts'
import { Button } from '../../components/button.tsx'
import { Field } from '../../components/fields.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { Tick } from '../../components/tick.tsx'
import { call } from '../../engine/connection.ts'
import { FolderBrowser } from '../../new-run/folder-browser.tsx'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { ScopeChoice } from './scopes.tsx'

/** Imports skills, or with `exported` writes those with these ids. */
export function SkillsDialog({ exported, onClose }: { exported?: string[]; onClose: () => void }): ReactNode {
  const { t } = useText()
  const [folder, setFolder] = useState('')
  const [scope, setScope] = useState<Scope>({ kind: 'global' })
  const [overwrite, setOverwrite] = useState(false)
  const [result, setResult] = useState<SkillTransfer>()
  const transfer = useAction(async () => {
    setResult(undefined)
    setResult(
      await (exported
        ? call('exportSkills', { folder, ids: exported, overwrite })
        : call('importSkills', { folder, scope, overwrite })),
    )
  })
  const [isBrowsing, setBrowsing] = useState(false)
  const choose = (chosen = folder): void => {
    setFolder(chosen)
    setBrowsing(false)
  }
  const browse = (): void => (window.desktop ? void window.desktop.chooseFolder().then(choose) : setBrowsing(true))
  const title = t(exported ? 'library.skills.export' : 'library.skills.import')
  return (
    <Modal title={title} onClose={onClose}>
      <Form className="space-y-3" onSubmit={() => transfer.busy || transfer.start()}>
        <p className="text-muted">
          {exported ? t('library.skills.exportLead', { count: exported.length }) : t('library.skills.importLead')}
        </p>
        <Field label={t('library.skills.folder')}>
          {(control) => (
            <div className="flex gap-2">
              <input
                {...control}
                value={folder}
                spellCheck={false}
                onChange={(event) => setFolder(event.target.value)}
                className="field min-w-0 grow"
              />
              <Button icon={FolderOpen} onClick={browse}>
                {t('ui.browse.folder.open')}
              </Button>
            </div>
          )}
        </Field>
        {!exported && <ScopeChoice value={scope} onChange={setScope} />}
        <Tick checked={overwrite} onTick={setOverwrite}>
          {t('library.skills.overwrite')}
        </Tick>
        <output className="block space-y-1 empty:hidden">
          {(['done', 'unchanged', 'kept'] as const).map((outcome) => {
            const names = result?.[outcome] ?? []
            return names.length > 0 && <p key={outcome}>{t(`library.skills.${outcome}`, { names })}</p>
          })}
        </output>
        <Problems refusal={result?.problems[0] ? new Refusal('input', result.problems) : transfer.refusal} />
        <div className="flex justify-end">
          <Button type="submit" look="primary" disabled={folder.trim() === ''} busy={transfer.busy}>
            {title}
          </Button>
        </div>
      </Form>
      {isBrowsing && (
        <Modal title={t('library.skills.folder')} onClose={() => choose()}>
          <FolderBrowser wanted="folder" startIn={folder} onDone={choose} />
        </Modal>
      )}
    </Modal>
  )
}
