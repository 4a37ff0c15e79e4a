// Who may talk to `serve`. Any web page and any user of this machine can reach a loopback port.
import { hash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

// Any port, so that an SSH tunnel works.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

/** A page whose own name was pointed at loopback (DNS rebinding) still sends that name. */
export function isAddressedToLoopback({ headers }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(headers.host ?? '')
}

export function mayUseApi(request: IncomingMessage, token: string): boolean {
  return isAddressedToLoopback(request) && !isFromAnotherPage(request) && holdsToken(request, token)
}

/** A browser always names the origin of a WebSocket. A script names none. */
function isFromAnotherPage({ headers: { origin, host } }: IncomingMessage): boolean {
  return origin !== undefined && origin !== `http://${host}`
}

function holdsToken({ url }: IncomingMessage, token: string): boolean {
  const offered = new URLSearchParams(url?.split('?')[1]).get('token') ?? ''
  // Digests are of one length, which the comparison needs.
  return timingSafeEqual(hash('sha256', offered, 'buffer'), hash('sha256', token, 'buffer'))
}
