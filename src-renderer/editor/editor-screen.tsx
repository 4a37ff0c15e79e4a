// One editor for a new plan, a staged run and a run under way.
import { FileQuestion, LoaderCircle } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { memo, type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { ProblemToast } from '../components/problems.tsx'
import { Split } from '../components/split.tsx'
import { useRun } from '../state/live-runs.ts'
import { navigate } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { PlanCanvas } from './canvas/canvas.tsx'
import { MemberTray } from './canvas/member-tray.tsx'
import { ApplyDialog } from './dialogs/apply-dialog.tsx'
import { ClashDialog } from './dialogs/clash-dialog.tsx'
import { ExportDialog } from './dialogs/export-dialog.tsx'
import { Header } from './header.tsx'
import { Notices } from './notices.tsx'
import { Inspector } from './panel/inspector.tsx'
import { keepChecking } from './state/checking.ts'
import { followRun } from './state/history.ts'
import { keepDraft, loadDraft } from './state/keeping.ts'
import { CLOSED, type EditorState, NOTHING, update, useEditor } from './state/store.ts'
import { PlanTable } from './table.tsx'
import { Toolbar } from './toolbar.tsx'
import { useEditorKeys } from './use-keys.ts'

export default function EditorScreen({ draft, run }: { draft: string; run?: string }): ReactNode {
  return run === undefined ? <Session draft={draft} /> : <RunSession draft={draft} id={run} />
}

function RunSession({ draft, id }: { draft: string; id: string }): ReactNode {
  const { run, refusal } = useRun(id)
  return run ? <Session draft={draft} run={run} /> : refusal && <Missing refusal={refusal} />
}

function Session({ draft, run }: { draft: string; run?: Run }): ReactNode {
  const { t } = useText()
  const isOpen = useEditor((state) => state.draft === draft)
  const [failure, setFailure] = useState<{ refusal?: Refusal }>()
  const load = useEffectEvent(() => loadDraft(draft, run))
  useEffect(() => {
    let stops: (() => void)[] | undefined = []
    const open = (state: EditorState | undefined): void => {
      if (!stops) return
      if (!state) return setFailure({})
      update(state, true)
      stops.push(keepDraft(), keepChecking())
    }
    load().then(open, (error: unknown) => setFailure({ refusal: Refusal.from(error) }))
    return () => {
      for (const stop of stops ?? []) stop()
      stops = undefined
      update(CLOSED, true)
    }
  }, [draft])
  useEffect(() => {
    if (isOpen && run) followRun(run)
  }, [isOpen, run])

  if (failure) return <Missing {...failure} />
  if (isOpen) return <Editor />
  return (
    <output aria-label={t('editor.opening')} className="flex justify-center pt-24">
      <LoaderCircle aria-hidden className="size-5 text-muted motion-safe:animate-spin" />
    </output>
  )
}

function Missing({ refusal }: { refusal?: Refusal }): ReactNode {
  const { t, say } = useText()
  const cause = refusal?.problems.map(({ message }) => say(message)).join(' ')
  return (
    <EmptyState icon={FileQuestion} title={t('editor.missing.title')} hint={cause ?? t('editor.missing.hint')}>
      <Button onClick={() => navigate({ screen: 'new' })}>{t('ui.newRun.title')}</Button>
    </EmptyState>
  )
}

const Editor = memo(function Editor(): ReactNode {
  useEditorKeys()
  const view = useEditor((state) => state.view)
  const dialog = useEditor((state) => state.dialog)
  const refusal = useEditor((state) => state.refusal)
  // A table needs the width, so beside one the panel shows only a selection.
  const hasPanel = useEditor(
    ({ selection }) => view === 'graph' || selection.tasks.size > 0 || selection.member !== undefined,
  )
  const show = (next: string): void => update({ view: next as typeof view, selection: NOTHING, spotlight: undefined })
  return (
    <Tabs.Root value={view} onValueChange={show} className="flex h-full flex-col">
      <Header />
      <Toolbar />
      <Tabs.Content value={view} data-pane tabIndex={-1} className="min-h-0 flex-1">
        <Split name="panel" pane={hasPanel && <Inspector />}>
          <div className="flex h-full flex-col">
            {view === 'graph' ? <PlanCanvas /> : <PlanTable key={view} part={view} />}
            <Notices />
            {view === 'graph' && <MemberTray />}
          </div>
        </Split>
      </Tabs.Content>
      {dialog === 'apply' ? (
        <ApplyDialog />
      ) : (
        <ProblemToast refusal={refusal} onDismiss={() => update({ refusal: undefined })} />
      )}
      {dialog === 'clash' && <ClashDialog />}
      {dialog === 'export' && <ExportDialog />}
    </Tabs.Root>
  )
})
