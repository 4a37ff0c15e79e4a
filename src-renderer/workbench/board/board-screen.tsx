import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import { ScreenHeader } from '../../components/screen-frame.tsx'
import { Split } from '../../components/split.tsx'
import { navigate } from '../../state/navigation.ts'
import { useFits } from '../../state/window-width.ts'
import { useChosenWorkspace } from '../../state/workspace-filter.ts'
import { useText } from '../../text/use-text.ts'
import { CardColumns } from './card-columns.tsx'
import { CardPanel } from './card-panel.tsx'
import { VIEWS } from './places.ts'
import { Results } from './results.tsx'
import { TodoView } from './todo-view.tsx'
import { useBoard, useToday } from './use-board.ts'

/** `path` is a view, and then perhaps the card that is open. */
export default function BoardScreen({ path: [first, card] }: { path: string[] }): ReactNode {
  const { t, language } = useText()
  const view = VIEWS.find((known) => known === first) ?? 'agents'
  const here = { workspace: useChosenWorkspace()?.path, today: useToday() }
  const needing: Partial<Record<string, number>> =
    useBoard('listCards', { ...here, query: '', most: 1 }).value?.needing ?? {}
  const fitsBoth = useFits('twoColumns')
  const show = (next: string): void => navigate({ screen: 'board', path: [next] })
  const pane = card && <CardPanel key={card} id={card} today={here.today} onClose={() => show(view)} />
  if (pane && !fitsBoth) return pane
  return (
    <Split name="panel" pane={pane}>
      <Tabs.Root value={view} onValueChange={show} className="@container flex h-full flex-col">
        <ScreenHeader title={t('board.title')}>
          <Tabs.List aria-label={t('board.title')} className="flex gap-5 self-stretch">
            {VIEWS.map((name) => (
              <Tabs.Trigger key={name} value={name} className="tab whitespace-nowrap">
                {t(`board.view.${name}`)}
                {Boolean(needing[name]) && (
                  <span title={t('board.needsMe')} className="ml-1.5 font-normal text-muted tabular-nums">
                    {needing[name]?.toLocaleString(language)}
                  </span>
                )}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
        </ScreenHeader>
        <Tabs.Content key={view} value={view} tabIndex={-1} className="flex min-h-0 grow flex-col outline-none">
          {view === 'todos' && <TodoView {...here} />}
          {view === 'results' && <Results workspace={here.workspace} />}
          {(view === 'agents' || view === 'person') && <CardColumns {...here} doer={view} open={card} />}
        </Tabs.Content>
      </Tabs.Root>
    </Split>
  )
}
