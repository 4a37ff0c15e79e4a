import { Inbox, Lock, Pencil, Plus, Search } from 'lucide-react'
import { memo, type ReactNode, useDeferredValue } from 'react'
import { type MirrorSummary, titleOf } from '#shared/mirror.ts'
import { isErrand, type RunSummary } from '#shared/run/progress.ts'
import { IconButton } from '../components/button.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { Keys } from '../components/keys.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import icon from '../icon.svg'
import { useNews } from '../inbox/news.ts'
import { useInboxCount } from '../inbox/open-gates.ts'
import { runStanding } from '../mirror/standing.ts'
import { useMirrorList } from '../mirror/use-mirror-list.ts'
import { useRunStatus } from '../run/use-run-status.ts'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { navigate, useLocation } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'
import { joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { openOverlay } from './overlay.ts'
import { DAILY_PLACES, type Place, SETUP_PLACES } from './places.ts'
import { WorkspaceSwitcher } from './workspace-switcher.tsx'

const MOST_MIRRORS_LISTED = 6
const RUNS_IN_SIGHT = 30

export function Sidebar(): ReactNode {
  const { t } = useText()
  return (
    <nav data-pane tabIndex={-1} aria-label={t('ui.sidebar.label')} className="flex h-full flex-col bg-shade p-2">
      <div className="mb-1.5 flex items-center">
        <HomeLink />
        <WorkspaceSwitcher />
      </div>
      <button
        type="button"
        onClick={() => openOverlay('palette')}
        className="field mb-2 flex shrink-0 items-center gap-2 pr-1.5 text-left text-muted hover:text-ink"
      >
        <Search aria-hidden />
        <span className="grow truncate">{t('ui.palette.title')}</span>
        <Keys shortcut="palette" />
      </button>
      <InboxEntry />
      <PlaceEntries places={DAILY_PLACES} />
      <div className="mt-4 flex items-center justify-between pl-2.5">
        <h2 className="text-small font-semibold text-muted">{t('ui.sidebar.runs')}</h2>
        <IconButton icon={Plus} label={t('ui.newRun.title')} onClick={() => navigate({ screen: 'new' })} />
      </div>
      <div className="min-h-0 grow overflow-y-auto">
        <DraftList />
        <RunList />
      </div>
      <h2 className="mt-3 mb-1 pl-2.5 text-small font-semibold text-muted">{t('ui.sidebar.setup')}</h2>
      <PlaceEntries places={SETUP_PLACES} />
    </nav>
  )
}

function PlaceEntries({ places }: { places: Place[] }): ReactNode {
  const { t } = useText()
  return places.map(({ screen, icon: Icon }) => (
    <Entry key={screen} to={{ screen }}>
      <Icon aria-hidden className="text-muted" />
      {t(`ui.place.${screen}`)}
    </Entry>
  ))
}

export function HomeLink(): ReactNode {
  const { t } = useText()
  return (
    <a
      href={hrefOf({ screen: 'home' })}
      title={t('ui.sidebar.home')}
      className="shrink-0 rounded-md p-1.5 hover:bg-hover"
    >
      <img src={icon} alt={t('ui.sidebar.home')} className="size-5" />
    </a>
  )
}

export function InboxEntry(): ReactNode {
  const { t } = useText()
  const gates = useInboxCount()
  const hasNews = useNews(({ news, isRead }) => news !== undefined && !isRead)
  return (
    <Entry to={{ screen: 'inbox' }}>
      <Inbox aria-hidden className="text-muted" />
      <span className="grow">{t('ui.inbox.title')}</span>
      {hasNews && <span className="text-small text-muted">{t('ui.news.unread')}</span>}
      {gates > 0 && (
        <span className="min-w-5 rounded-full bg-needs px-1.5 text-center text-small font-semibold text-on-active">
          {gates}
        </span>
      )}
    </Entry>
  )
}

function DraftList(): ReactNode {
  const { t } = useText()
  const chosen = useChosenWorkspace()
  const drafts = useSnapshot((snapshot) => snapshot.drafts).filter(
    ({ workspace }) => !chosen || workspace === chosen.path,
  )
  return (
    <ul className="mb-px space-y-px empty:hidden">
      {drafts.toReversed().map(({ id, run, goal, workspace }) => (
        <li key={id}>
          <Entry to={{ screen: 'editor', draft: id, run }} title={joinFacts(goal, lastSegment(workspace))}>
            <Pencil aria-hidden className="text-muted" />
            <span className="line-clamp-2 min-w-0 grow">{goal || t('editor.untitled')}</span>
            <span className="shrink-0 text-small text-muted">{t('editor.draft')}</span>
          </Entry>
        </li>
      ))}
    </ul>
  )
}

/** A run that the workbench started is otherwise found where it was started. */
function isListed(run: RunSummary): boolean {
  return !run.origin || (!isErrand(run) && run.state !== 'delivered' && run.state !== 'discarded')
}

function RunList(): ReactNode {
  const { t } = useText()
  const workspace = useChosenWorkspace()
  const open = useLocation((location) => (location.screen === 'run' ? location.run : undefined))
  const runs = useSnapshot((snapshot) => snapshot.runs).filter(
    (run) => run.id === open || (isListed(run) && (!workspace || run.workspace === workspace.path)),
  )
  const hasDrafts = useSnapshot(({ drafts }) => drafts.length > 0)
  const mirrors = useMirrorList().value?.runs ?? []
  if (runs.length + mirrors.length === 0 && !hasDrafts)
    return <p className="px-2.5 py-1 text-small text-muted">{t('ui.sidebar.noRuns')}</p>
  const archived = runs.filter((run) => run.archived)
  return (
    <>
      <RunEntries runs={runs.filter((run) => !run.archived)} />
      <MirrorEntries mirrors={mirrors} />
      {archived.length > 0 && (
        <Disclosure
          summary={
            <span className="py-1.5 pl-2.5 text-small text-muted">
              {t('ui.sidebar.archived')} {archived.length}
            </span>
          }
        >
          <RunEntries runs={archived} />
        </Disclosure>
      )}
    </>
  )
}

function RunEntries({ runs }: { runs: RunSummary[] }): ReactNode {
  // A long history must not hold up the first screen.
  const count = useDeferredValue(Infinity, RUNS_IN_SIGHT)
  return (
    <ul className="space-y-px">
      {runs.slice(0, count).map((run) => (
        <li key={run.id} className="[contain-intrinsic-height:auto_30px] [content-visibility:auto]">
          <RunEntry run={run} />
        </li>
      ))}
    </ul>
  )
}

const RunEntry = memo(function RunEntry({ run }: { run: RunSummary }): ReactNode {
  const { status, label } = useRunStatus(run.state, run.dsh)
  return (
    <Entry to={{ screen: 'run', run: run.id }} title={joinFacts(run.goal, lastSegment(run.workspace), label)}>
      <StatusIcon status={run.gates.length > 0 ? 'needs' : status} label={label} />
      <span className="line-clamp-2 min-w-0 grow">{run.goal}</span>
      {run.state === 'running' && (
        <span className="text-small text-muted tabular-nums">
          {run.finished}/{run.tasks}
        </span>
      )}
    </Entry>
  )
})

function MirrorEntries({ mirrors }: { mirrors: MirrorSummary[] }): ReactNode {
  const text = useText()
  const { t } = text
  const open = useLocation((location) => (location.screen === 'teams' ? location.team : undefined))
  const newest = new Set(mirrors.filter(({ archived }) => !archived).slice(0, MOST_MIRRORS_LISTED))
  const listed = mirrors.filter((run) => newest.has(run) || run.key === open)
  return (
    <ul className="mt-px space-y-px empty:hidden">
      {listed.map((run) => {
        const { status, label } = runStanding(run, text)
        const title = titleOf(run, text)
        return (
          <li key={run.key}>
            <Entry
              to={{ screen: 'teams', team: run.key }}
              title={joinFacts(title, run.workspace && lastSegment(run.workspace), label)}
            >
              <StatusIcon status={status} label={label} />
              <span className="min-w-0 grow">
                <span className="block truncate">{title}</span>
                <span className="flex items-center gap-1 text-small text-muted">
                  <Lock aria-hidden className="size-2.5" />
                  <span className="truncate">{joinFacts(run.source, t('mirror.screen.readOnly'))}</span>
                </span>
              </span>
            </Entry>
          </li>
        )
      })}
      {mirrors.length > listed.length && (
        <li className="text-small text-muted">
          <Entry to={{ screen: 'teams' }}>{t('mirror.screen.more', { count: mirrors.length - listed.length })}</Entry>
        </li>
      )}
    </ul>
  )
}

/** Where the entry that stands for a location leads. */
function entryOf(here: AppLocation): AppLocation {
  if (here.screen === 'run') return { screen: 'run', run: here.run }
  if (here.screen === 'teams') return { screen: 'teams', team: here.team }
  if (here.screen === 'rooms') return { screen: 'team' }
  return here.screen === 'editor' ? here : { screen: here.screen }
}

function Entry({ to, title, children }: { to: AppLocation; title?: string; children: ReactNode }): ReactNode {
  const href = hrefOf(to)
  const isCurrent = useLocation((here) => hrefOf(entryOf(here)) === href)
  return (
    <a
      href={href}
      title={title}
      aria-current={isCurrent ? 'page' : undefined}
      className="flex shrink-0 items-center gap-2 rounded-md px-2.5 py-1.25 -outline-offset-2 hover:bg-hover aria-[current]:bg-hover"
    >
      {children}
    </a>
  )
}
