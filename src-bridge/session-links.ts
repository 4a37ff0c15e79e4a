// Lets an address open one session in DSH's page, which by itself only returns to the one that was open last.
import { SESSION_LINK_KEY } from '#shared/dsh.ts'
import type { Host } from './host.ts'

/**
 * Runs before DSH's own code, and does nothing in a tab that was not opened by such an address.
 * The page closes a session as soon as it hears that it is archived, so this tab never hears that of this one.
 */
const SCRIPT = `
const session = new URLSearchParams(location.hash.slice(1)).get('${SESSION_LINK_KEY}')
if (session) {
  localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId: session }))
  const { parse } = JSON
  const unarchive = (key, value) =>
    key === 'archivedSessionIds' && Array.isArray(value) ? value.filter((id) => id !== session) : value
  JSON.parse = (text, reviver) => parse(text, reviver ?? (String(text).includes('"archivedSessionIds"') ? unarchive : undefined))
  Response.prototype.json = async function () { return JSON.parse(await this.text()) }
  history.replaceState(history.state, '', location.pathname + location.search)
}
addEventListener('hashchange', () => location.hash.startsWith('#${SESSION_LINK_KEY}=') && location.reload())
`

export function offerSessionLinks(host: Host): void {
  const { webServer } = host
  host.effect(() => webServer.tapIndex?.(withScript) ?? (() => {}))
}

function withScript(html: string): string {
  return html.replace('</head>', () => `<script>{${SCRIPT}}</script></head>`)
}
