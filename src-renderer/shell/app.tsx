import { type ReactNode, useEffect } from 'react'
import { onDemand } from '../components/on-demand.tsx'
import { Problems } from '../components/problems.tsx'
import { Split } from '../components/split.tsx'
import { startDemo } from '../dsh/demo.ts'
import { useDshDetection } from '../dsh/use-dsh-detection.ts'
import { useConnection } from '../engine/connection.ts'
import { HomeScreen } from '../home/home-screen.tsx'
import { InboxScreen } from '../inbox/inbox-screen.tsx'
import { GateNotifications } from '../inbox/notifications.ts'
import { NewRunScreen } from '../new-run/new-run-screen.tsx'
import { RunScreen } from '../run/run-screen.tsx'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { navigate, panelOf, useLocation } from '../state/navigation.ts'
import { useSnapshotCopy } from '../state/snapshot.ts'
import { useFits } from '../state/window-width.ts'
import { SetupDialog } from '../setup/setup-dialog.tsx'
import { ReassignDialog } from '../task/reassign-dialog.tsx'
import { WorkbenchScreen } from '../workbench/workbench-screen.tsx'
import { ConnectionBanner } from './connection-banner.tsx'
import { CrashGuard } from './crash-guard.tsx'
import { Feedback } from './feedback.tsx'
import { focusScreen } from './focus.ts'
import { KeyboardLayer } from './keyboard-layer.tsx'
import { PhoneBar } from './phone-bar.tsx'
import { Sidebar } from './sidebar.tsx'
import { StatusBar } from './status-bar.tsx'
import { CannotOpen, TroubleBanner } from './trouble.tsx'
import { useDocumentAttributes } from './use-document-attributes.ts'

const EditorScreen = onDemand(() => import('../editor/editor-screen.tsx'))
const MirrorScreen = onDemand(() => import('../mirror/mirror-screen.tsx'))
const SessionsScreen = onDemand(() => import('../sessions/sessions-screen.tsx'))
const SettingsScreen = onDemand(() => import('../settings/settings-screen.tsx'))

export function App(): ReactNode {
  useDocumentAttributes()
  const isLoaded = useSnapshotCopy(({ value }) => value !== undefined)
  const refusal = useSnapshotCopy((copy) => copy.refusal)
  const fault = useConnection((connection) => connection.fault)
  return (
    <div className="flex h-dvh flex-col">
      {fault && <ConnectionBanner fault={fault} />}
      {!fault && refusal && (isLoaded ? <Problems refusal={refusal} /> : <CannotOpen refusal={refusal} />)}
      {isLoaded && <Shell />}
    </div>
  )
}

function Shell(): ReactNode {
  useDshDetection()
  // Tab then starts in the screen, and not behind the whole sidebar.
  useEffect(() => {
    if (document.activeElement === document.body) focusScreen()
  }, [])
  const location = useLocation()
  const isPhone = !useFits('twoColumns')
  const hasPanel = panelOf(location) || location.screen === 'editor' || (location.screen === 'teams' && location.task)
  const showsSidebar = useFits(hasPanel ? 'threeColumns' : 'twoColumns')
  return (
    <>
      <TroubleBanner />
      {isPhone && <PhoneBar />}
      <Split name="sidebar" pane={showsSidebar && <Sidebar />}>
        <main data-pane tabIndex={-1} className="h-full">
          <CrashGuard location={hrefOf(location)}>
            <Screen location={location} />
          </CrashGuard>
        </main>
      </Split>
      <StatusBar />
      <KeyboardLayer />
      <ReassignDialog />
      <SetupDialog />
      <Feedback />
      <GateNotifications />
    </>
  )
}

function Screen({ location }: { location: AppLocation }): ReactNode {
  switch (location.screen) {
    case 'home':
      return <HomeScreen />
    case 'demo':
      return <DemoRedirect />
    case 'inbox':
      return <InboxScreen key={location.gate} gate={location.gate} />
    case 'new':
      return <NewRunScreen />
    case 'settings':
      return <SettingsScreen section={location.section} />
    case 'teams':
      return <MirrorScreen team={location.team} task={location.task} />
    case 'sessions':
      return <SessionsScreen session={location.session} position={location.position} />
    case 'editor':
      return <EditorScreen key={hrefOf(location)} draft={location.draft} run={location.run} />
    case 'run':
      return <RunScreen key={location.run} id={location.run} panel={location.panel} />
    default:
      return <WorkbenchScreen screen={location.screen} path={location.path} />
  }
}

/** Leaves the history at once, so that reload and Back do not stage a second demo. */
function DemoRedirect(): ReactNode {
  useEffect(() => {
    navigate({ screen: 'home' }, { replace: true })
    void startDemo()
  }, [])
  return null
}
