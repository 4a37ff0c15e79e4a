// `/team` in DSH's own sessions, and the link that it answers with. What was typed goes to the app as it is.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type CommandAnswer,
  MEMBER_SESSION_PREFIX,
  RUN_LINK_PATH,
  type StandingOrders,
} from '#shared/bridge-protocol.ts'
import type { EngineLine, EngineRpc } from './engine-line.ts'
import { harmless } from './harmless.ts'
import { type Agent, type Host, isSubagent, leaveWelcomeScreen, liveAgents, type Undo } from './host.ts'
import { readOrders } from './standing-orders.ts'

/** The first that no other plugin has. */
const NAMES = ['team', 'control-room']
const ANSWER_LIMIT_MS = 30_000

type Engines = Map<string, EngineLine>

/** Session by session, because DSH fails the second plugin to register a name for all, and that must never be another. */
export function offerTeamCommand(host: Host, engines: Engines): void {
  const offers = new Map<Agent, Undo>()
  const offer = harmless('/team', ({ agent }: { agent: Agent }) => {
    const commands = agent.ctx.get('commands')
    const texts = isSubagent(agent) ? undefined : readOrders()?.texts
    const name = NAMES.find((candidate) => !commands?.find(agent, candidate))
    if (!commands || !texts || !name) return
    const handler = ({ rawInput }: { rawInput: string }): Promise<CommandAnswer> =>
      answer(engines, agent, name, rawInput)
    offers.set(agent, commands.register({ name, description: texts.description, input: { hint: texts.hint }, handler }))
  })
  host.on('agent/created', offer)
  host.on('agent/disposed', ({ agent }) => void offers.delete(agent))
  host.effect(() => {
    for (const agent of liveAgents(host)) void offer({ agent })
    return () => offers.forEach((undo) => undo())
  })
}

async function answer(engines: Engines, agent: Agent, name: string, input: string): Promise<CommandAnswer> {
  if (agent.id.startsWith(MEMBER_SESSION_PREFIX)) return refusal('notForMembers')
  void harmless('/team', leaveWelcomeScreen)(agent)
  const { cwd } = agent.session.header
  const { kind, text } = await askTheApp(engines, (engine) => engine.teamCommand({ name, input, cwd }))
  // DSH has emptied its input box, and shows what was typed nowhere else.
  return { kind, text: kind === 'error' ? `${text}\n\n/${name}${input}` : text }
}

/** The app's own address needs a token, which must stay out of DSH's logs. This one only brings the app to a run. */
export function offerRunLinks(host: Host, engines: Engines): void {
  const handler = harmless('a link to a run', async ({ url = '' }: IncomingMessage, response: ServerResponse) => {
    const run = url.slice(`${RUN_LINK_PATH}/`.length)
    response.setHeader('content-type', 'text/plain; charset=utf-8').setHeader('cache-control', 'no-store')
    try {
      const { kind, text } = await askTheApp(engines, (engine) => engine.showRun(run))
      response.writeHead(kind === 'success' ? 200 : 404).write(text)
    } finally {
      response.end()
    }
  })
  // DSH's desktop app opens links in a browser, which cannot log in to it.
  host.effect(() => host.webServer.register({ kind: 'prefix', path: RUN_LINK_PATH, auth: 'anonymous', handler }))
}

/** Of several data folders, the first whose app is open answers. No question is repeated, since it may stage a run. */
async function askTheApp(
  engines: Engines,
  question: (engine: EngineRpc) => Promise<CommandAnswer | null>,
): Promise<CommandAnswer> {
  for (const { present } of engines.values()) {
    if (!present) continue
    const silence = sleep(ANSWER_LIMIT_MS, undefined, { ref: false })
    const answer = await Promise.race([question(present).catch(() => undefined), silence])
    if (answer !== null) return answer ?? refusal('silent')
  }
  return refusal('closed')
}

function refusal(reason: keyof StandingOrders['texts']): CommandAnswer {
  return { kind: 'error', text: readOrders()?.texts[reason] ?? reason }
}
