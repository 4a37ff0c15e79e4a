// Answers one engine's calls for as long as its socket is open.
import type { Channel } from '#shared/api/wire.ts'
import type { BridgeCalls, EngineSide } from '#shared/bridge-protocol.ts'
import { bridgeRpc } from '#shared/bridge-wire.ts'
import { EngineLine, type EngineRpc } from './engine-line.ts'
import { describeHost, type Host, readCatalogue } from './host.ts'
import { Replies } from './replies.ts'
import { Roster } from './roster.ts'
import { Running } from './running.ts'
import { runCommand } from './shell.ts'

interface Bridge {
  host: Host
  roster: Roster
  running: Running
  replies: Replies
  /** By engine id: each data folder has an engine of its own, and they may share one DSH. */
  engines: Map<string, EngineLine>
}

export function openBridge(host: Host): Bridge {
  return { host, roster: new Roster(host), running: new Running(host), replies: new Replies(host), engines: new Map() }
}

export function serveEngine(channel: Channel, { host, roster, running, replies, engines }: Bridge): void {
  const commands = new Map<string, AbortController>()
  let engine: EngineLine | undefined
  let stopTelling: (() => void) | undefined

  const rpc: EngineRpc = bridgeRpc<EngineSide, BridgeCalls>(channel, {
    describe: () => describeHost(host),
    catalogue: () => readCatalogue(host),
    claim(id) {
      engine = engines.get(id) ?? new EngineLine()
      engines.set(id, engine)
      engine.connect(rpc)
      reportRunning()
      stopTelling ??= replies.follow((...news) => void rpc.replying(...news).catch(() => {}))
      return roster.attemptsOf(engine)
    },
    async attach(spec, isNew) {
      if (!engine) throw new Error('The engine has not said who it is')
      return (await roster.attach(spec, isNew, engine)).lastTurn
    },
    // If it cannot be opened, `attach` will say why.
    expect: (session, isDue) => void (engine && roster.expect(session, isDue, engine).catch(() => {})),
    forget: (session) => roster.forget(session),
    runTurn: async (attempt, turn, text) =>
      (await roster.workingOn(attempt))?.runTurn(turn, text) ?? { kind: 'interrupted' },
    interrupt: async (attempt) => (await roster.workingOn(attempt))?.interrupt(),
    release: (attempt, archive) => roster.release(attempt, archive),
    runCommand(id, request) {
      const stop = new AbortController()
      commands.set(id, stop)
      return runCommand(host, request, stop.signal, (text) => void rpc.commandOutput(id, text).catch(() => {})).finally(
        () => commands.delete(id),
      )
    },
    stopCommand: (id) => commands.get(id)?.abort(),
  })

  const reportRunning = (): void => void rpc.running([...running.sessions]).catch(() => {})
  running.on('change', reportRunning)

  channel.onClose(() => {
    running.off('change', reportRunning)
    stopTelling?.()
    engine?.disconnect(rpc)
    if (engine) roster.forgetAllOf(engine).catch(() => {})
    for (const command of commands.values()) command.abort()
  })
}
