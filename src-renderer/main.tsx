import './no-eval.ts'
import './styles.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { required } from '#shared/run/lookup.ts'
import { preloadWhenIdle } from './components/on-demand.tsx'
import { stayConnected } from './engine/connection.ts'
import { DrawnReport, letFocusRaiseWindow } from './engine/desktop.ts'
import { adoptToken } from './engine/token.ts'
import { followNews } from './inbox/news.ts'
import { App } from './shell/app.tsx'
import { followFocus } from './shell/focus.ts'
import { followRaisedRuns } from './shell/raising.ts'
import { whenIdle } from './state/idle.ts'
import { followLiveRuns } from './state/live-runs.ts'
import { followLocation } from './state/navigation.ts'
import { followSnapshot } from './state/snapshot.ts'
import { dateFormatFor } from './text/intl.ts'

/** The page is also idle while its first screen waits for the engine. */
const FIRST_SCREEN_MS = 700

adoptToken()
// Pasting a new address into an open tab changes only the hash, which loads nothing by itself.
window.addEventListener('hashchange', () => {
  if (adoptToken()) location.reload()
})

letFocusRaiseWindow()
followLocation()
followSnapshot()
followLiveRuns()
followNews()
followRaisedRuns()
followFocus()
void stayConnected()
// Otherwise the first screen is laid out in a fallback, and then again.
document.fonts.load('1em "Inter Variable"').catch(() => {})
// The first formatter loads its data, which is best done while the engine is being waited for.
whenIdle(() => dateFormatFor('en', 'time'))
setTimeout(preloadWhenIdle, FIRST_SCREEN_MS)

createRoot(required(document.querySelector('#root') ?? undefined, 'the root element')).render(
  <StrictMode>
    <App />
    <DrawnReport />
  </StrictMode>,
)
