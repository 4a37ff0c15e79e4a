// The built page, as both the window and `serve` hand it out. What a browser test loads is what the window loads.
import fs from 'node:fs/promises'
import path from 'node:path'
import { lookup } from 'mrmime'
import { builtPath } from '../paths.ts'

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // Dialogs and menus insert style elements. A style can load nothing from outside under the other rules.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

// No part may start with a dot or hold an escape, so a match cannot leave the folder.
const BUILT_FILE_PATH = /^(\/[\w-][\w.-]*)+$/

interface PageReply {
  status: number
  headers: Record<string, string>
  body?: Uint8Array<ArrayBuffer>
}

export async function readPageFile(urlPath: string): Promise<PageReply> {
  const file = urlPath === '/' ? '/index.html' : urlPath
  const body = BUILT_FILE_PATH.test(file)
    ? await fs.readFile(path.join(builtPath('renderer'), file)).catch(() => undefined)
    : undefined
  if (!body) return { status: 404, headers: SECURITY_HEADERS }
  const headers = {
    ...SECURITY_HEADERS,
    'content-type': lookup(file) ?? 'application/octet-stream',
    // The build names each asset by its content.
    'cache-control': file.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
  }
  return { status: 200, headers, body }
}
