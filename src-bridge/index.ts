// The plugin that runs inside DSH. It holds mechanism only: every decision is the engine's.
// An unhandled rejection would end DSH, and a top-level `inject` that names an absent service would stop it booting.
import path from 'node:path'
import { HOSTS_FOLDER } from '#shared/bridge-protocol.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { openBridge, serveEngine } from './connection.ts'
import { harmless } from './harmless.ts'
import { type Host, REQUIRED_SERVICES } from './host.ts'
import { offerSessionLinks } from './session-links.ts'
import { applyModelRules } from './subagent-routes.ts'
import { offerRunLinks, offerTeamCommand } from './team-command.ts'

export const name = 'dsh-control-room'

export function apply(context: Host): void {
  context.inject(REQUIRED_SERVICES, (host) => {
    const bridge = openBridge(host)
    // Members work without any of these.
    for (const extra of [offerSessionLinks, applyModelRules, offerTeamCommand, offerRunLinks]) {
      void harmless(extra.name, extra)(host, bridge.engines)
    }
    // An old and a new bridge overlap in one process during an upgrade.
    const addressFile = path.join(import.meta.dirname, HOSTS_FOLDER, `${process.pid}-${Date.now().toString(36)}.json`)
    host.effect(() => {
      const listening = listenLocally(addressFile, (channel) => serveEngine(channel, bridge))
      listening.catch(report)
      return () => void listening.then((listener) => listener.close()).catch(report)
    })
  })
}

function report(error: unknown): void {
  console.warn(`${name}: the bridge is not available:`, error)
}
