import { Download, Network, Plus, Upload, WandSparkles } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ChangeEvent, type ReactNode, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { Button } from '../components/button.tsx'
import { useText } from '../text/use-text.ts'
import { addMember, addTaskAfterSelection } from './state/commands.ts'
import { importFile, layOut } from './state/errands.ts'
import { update, useEditor, VIEWS } from './state/store.ts'

export function Toolbar(): ReactNode {
  const { t } = useText()
  const picker = useRef<HTMLInputElement>(null)
  const { view, isLayingOut, hasPlaced, hasSelection, ...counts } = useEditor(
    useShallow(({ view, busy, plan, selection }) => ({
      view,
      isLayingOut: busy === 'layout',
      hasPlaced: plan.tasks.some(({ position }) => position),
      hasSelection: selection.tasks.size > 0,
      tasks: plan.tasks.length,
      members: plan.members.length,
    })),
  )
  return (
    <div className="flex shrink-0 flex-wrap items-center border-b pr-3 pl-4">
      <Tabs.List aria-label={t('editor.view.label')} className="mr-auto flex gap-5">
        {VIEWS.map((name) => (
          <Tabs.Trigger key={name} value={name} className="tab py-2.25">
            {t(`editor.view.${name}`)}
            {name !== 'graph' && <span className="ml-1 font-normal text-muted tabular-nums"> {counts[name]}</span>}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {view === 'members' ? (
        <Button look="quiet" icon={Plus} className="text-ink!" onClick={addMember}>
          {t('editor.addMember')}
        </Button>
      ) : (
        <Button
          look="quiet"
          icon={Plus}
          className="text-ink!"
          title={hasSelection ? t('editor.addTaskHint') : undefined}
          onClick={addTaskAfterSelection}
        >
          {t(hasSelection ? 'editor.addNextTask' : 'editor.addTask')}
        </Button>
      )}
      {view === 'graph' && (
        <>
          <Button
            look="quiet"
            icon={WandSparkles}
            title={t('editor.tidyHint')}
            busy={isLayingOut}
            disabled={counts.tasks === 0}
            onClick={() => layOut(false)}
          >
            {t('editor.tidy')}
          </Button>
          <Button
            look="quiet"
            icon={Network}
            title={t('editor.afreshHint')}
            disabled={!hasPlaced}
            onClick={() => layOut(true)}
          >
            {t('editor.afresh')}
          </Button>
        </>
      )}
      <Button look="quiet" icon={Upload} title={t('editor.importHint')} onClick={() => picker.current?.click()}>
        {t('editor.import')}
      </Button>
      <input ref={picker} hidden type="file" accept=".yaml,.yml,.json" onChange={importChosen} />
      <Button look="quiet" icon={Download} onClick={() => update({ dialog: 'export' })}>
        {t('editor.export.open')}
      </Button>
    </div>
  )
}

function importChosen({ target }: ChangeEvent<HTMLInputElement>): void {
  const file = target.files?.[0]
  if (file) importFile(file)
  // So that the same file can be chosen again once it is mended.
  target.value = ''
}
