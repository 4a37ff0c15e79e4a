// The page shows what models and repositories wrote, so it may go nowhere else and ask for next to nothing.
import { type Session, shell, type WebContents } from 'electron'
import { PAGE_ORIGIN } from './page-scheme.ts'

// For the copy buttons, and for telling a person of a gate.
const GRANTED = new Set(['clipboard-sanitized-write', 'notifications'])

export function restrictPermissions(session: Session): void {
  session.setPermissionCheckHandler((_contents, permission) => GRANTED.has(permission))
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(GRANTED.has(permission)))
}

export function restrictNavigation(contents: WebContents): void {
  contents.on('will-navigate', (event) => {
    if (event.url.split('#')[0] === `${PAGE_ORIGIN}/`) return
    event.preventDefault()
    openInBrowser(event.url)
  })
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(({ url }) => {
    openInBrowser(url)
    return { action: 'deny' }
  })
}

/** Web links only: any other scheme can start a program. */
function openInBrowser(link: string): void {
  const url = URL.parse(link)
  if (url?.protocol === 'https:' || url?.protocol === 'http:') shell.openExternal(url.href).catch(console.error)
}
