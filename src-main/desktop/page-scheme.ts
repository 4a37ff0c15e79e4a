// The page's own origin. Under `file:` it could read any file, and would have no origin to check.
import { protocol } from 'electron'
import { readPageFile } from '../web/page-files.ts'

const SCHEME = 'app'
const HOST = 'control-room'
export const PAGE_ORIGIN = `${SCHEME}://${HOST}`

export function pageUrl(route: string): string {
  return route ? `${PAGE_ORIGIN}/#${route}` : `${PAGE_ORIGIN}/`
}

/** Must run before `ready`. Only a standard scheme has relative URLs, workers and storage. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ])
}

export function servePage(): void {
  protocol.handle(SCHEME, async (request) => {
    const { host, pathname } = new URL(request.url)
    if (host !== HOST) return new Response(null, { status: 404 })
    const { body, ...init } = await readPageFile(pathname)
    return new Response(body, init)
  })
}
