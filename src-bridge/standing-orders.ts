// What the engine leaves beside the bridge, so that it holds with the app closed.
import fs from 'node:fs'
import path from 'node:path'
import { ORDERS_FILE, type StandingOrders } from '#shared/bridge-protocol.ts'

/** Read afresh for each use, so that a change needs no message. Undefined if no engine has left any. */
export function readOrders(): StandingOrders | undefined {
  const file = path.join(import.meta.dirname, ORDERS_FILE)
  return fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, 'utf8')) as StandingOrders) : undefined
}
