// Every difference between DSH's versions, each told by what the host has and never by its number.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { BRIDGE_PROTOCOL, type Extra, type HostInfo, MEMBER_SESSION_PREFIX } from '#shared/bridge-protocol.ts'
import type { Catalogue, Route } from '#shared/dsh.ts'
import type {
  Agent,
  Host,
  PromotedCommand,
  SandboxPolicies,
  Selection,
  Session,
  SessionEvent,
  ShellProcess,
  TokenUsage,
  ToolExecution,
  Undo,
} from './host-types.ts'

export type * from './host-types.ts'

/** With `webServer` among them, the bridge stays asleep in DSH's one-shot commands. */
export const REQUIRED_SERVICES = ['agents', 'agentPresets', 'tools', 'systemPrompt', 'shell', 'llm', 'webServer']

/** A user's default preset may hide tools behind a code runner, where no veto would see them. */
export const AGENT_PRESET = 'standard'
export const SANDBOX_MODE = 'workspace-write'
export const SHELL_TOOL = process.platform === 'win32' ? 'pwsh' : 'bash'

const HAS_A_LOG = 'already has a persisted log'
/** How DSH refuses to create a session a second time. */
export const IS_STORED = new RegExp(`already exists|${HAS_A_LOG}`, 'i')

function missingCapabilities(host: Host): string[] {
  const capabilities = {
    'agents.create': host.agents.create,
    'agents.resume': host.agents.resume,
    'agentPresets.mount': host.agentPresets.mount,
    'tools.get': host.tools.get,
    'tools.register': host.tools.register,
    'tools.restrict': host.tools.restrict,
    'systemPrompt.section': host.systemPrompt.section,
    'shell.execute': host.shell.execute ?? host.shell.start,
    'shell.sandboxMode': host.shell.sandboxMode,
    'sandboxPolicy.resolve': host.get('sandboxPolicy')?.resolve,
  }
  return Object.entries(capabilities).flatMap(([name, found]) => (found ? [] : [name]))
}

function extrasOf(host: Host): Record<Extra, boolean> {
  return {
    titles: host.get('sessionTitle')?.rename !== undefined,
    archive: host.get('workspaceRegistry')?.archiveSession !== undefined,
    team: host.get('commands')?.register !== undefined,
  }
}

export function requireCapabilities(host: Host): void {
  const missing = missingCapabilities(host)
  if (missing.length > 0) throw new Error(`This DSH lacks ${missing.join(', ')}, so members cannot be confined`)
}

/** DSH would otherwise look for the new id in every folder that it has ever worked in, twice, before the first request. */
export async function reserveLog(host: Host, scope: Host): Promise<void> {
  const logs = host.get('sessionPersistence')
  if (!logs?.append || !scope.agent) return
  await logs.create(scope.agent.session.header).catch((error: unknown) => {
    // After any other failure, DSH does it all in its own time.
    if (String(error).includes(HAS_A_LOG)) throw error
  })
}

/** As `hooks-claude-code` and `hooks-codex` do. In an early session, a start hook would see a lane that is not yet its task's. */
export function runsHooks({ registry }: Host): boolean {
  return [...registry.values()].some(({ name }) => name?.includes('hooks'))
}

/** Makes the log's folder and file, which DSH would otherwise do, with five syncs, before the first request. */
export async function storeLog(host: Host, session: Session): Promise<void> {
  await host.get('sessions')?.flush?.(session)
}

/** Holds a session to its lane, whatever permission the user gives their own sessions by default. */
export function confine(host: Host, session: Session): void {
  const policies = host.get('sandboxPolicy')
  if (policies && 'additionalWritableRoots' in policies) withholdOtherFolders(policies)
  if (policies?.resolve({ session }).mode !== SANDBOX_MODE) host.get('permissionPresets')?.set(session, SANDBOX_MODE)
  const held = policies?.resolve({ session })
  if (held?.mode !== SANDBOX_MODE) throw new Error(`DSH would not put the session in its ${SANDBOX_MODE} sandbox`)
  if (held.additionalWritableRoots?.length)
    throw new Error(`DSH would let the session write to ${held.additionalWritableRoots.join(', ')} beside its lane`)
  // A later DSH can move a session to another folder, and its sandbox goes with it.
  const { cwd = '' } = session.header
  if (held.workspaceRoot !== cwd && realFolder(held.workspaceRoot) !== realFolder(cwd))
    throw new Error(`The session was moved to ${held.workspaceRoot}. Move it back to ${cwd} in DSH, or retry the task`)
}

const IS_WITHHOLDING = Symbol.for('dsh-control-room.withholding')

/**
 * A later DSH lets a session in a git worktree write to the repository's own `.git`: the user's branches, hooks and
 * settings. It has no switch for that, so its answer is narrowed, once for each process and for members alone.
 */
function withholdOtherFolders(policies: SandboxPolicies): void {
  if (IS_WITHHOLDING in policies) return
  const { resolve } = policies
  Object.assign(policies, {
    [IS_WITHHOLDING]: true,
    resolve(request) {
      const policy = resolve.call(this, request)
      const { additionalWritableRoots: _withheld, ...narrowed } = policy
      return request?.session?.id.startsWith(MEMBER_SESSION_PREFIX) ? narrowed : policy
    },
  } satisfies SandboxPolicies & Record<symbol, boolean>)
}

function realFolder(folder: string): string {
  return fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder
}

/** A later DSH logs a reply that failed too. It is billed, and its usage is only in its stream. */
export function usageIn({ type, data }: SessionEvent): TokenUsage | undefined {
  return type === 'assistant/attempt' ? data.stream?.findLast(({ chunk }) => chunk?.usage)?.chunk?.usage : data.usage
}

/** With no time limit of DSH's, which would be ten minutes at most. */
export async function startProcess({ shell }: Host, request: object): Promise<ShellProcess> {
  const running =
    shell.execute?.(shell.resolve({ ...request, onExpiry: 'none' })) ?? shell.start?.(shell.resolve(request))
  if (!running) throw new Error('This DSH has no shell')
  return running
}

/** A later DSH does not end a command at its time limit, but makes it a job that could change a lane under its checks. */
export async function endIfPromoted(host: Host, result: unknown, { agent }: ToolExecution): Promise<unknown> {
  const { kind, jobId, timeoutMs, output } = Object(result) as PromotedCommand
  if (kind !== 'promoted') return result
  const jobs = host.get('jobs')
  jobs?.kill(jobId, agent?.id, 'timed out')
  // A job whose end nobody awaits wakes its agent with a notice.
  await jobs?.wait(jobId, timeoutMs, agent?.id)
  throw new Error(`The command was ended after ${timeoutMs} ms. Give a larger timeoutMs if it needs more.\n${output}`)
}

/** The options of `resume` do not do this: a session keeps its last route, and an early DSH ignores their effort. */
export function holdToRoute(agent: Agent, route: Route): Undo {
  if (!agent.model)
    return agent.ctx.on('agent/request', async (_payload, next) => rerouted(await next(), route), { prepend: true })
  agent.model.select(selectionOf(route))
  return () => {}
}

/** From the user, the one source that every format of the log accepts. */
export function userMessage(text: string): { id: string } & Record<string, unknown> {
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }
}

/** DSH's page shows no command's answer in a session that has had no turn. This gives it an empty one, with no request. */
export async function leaveWelcomeScreen(agent: Agent): Promise<void> {
  if (agent.status === 'running' || eventsOf(agent.session).some(({ type }) => type === 'turn/start')) return
  const knock = userMessage('…')
  let waiting: object[] = []
  const undo = agent.ctx.on(
    'agent/pre-step',
    async ({ messages }, next) => {
      if (!messages.some(({ id }) => id === knock.id)) return next()
      waiting = messages.filter(({ id }) => id !== knock.id)
      return { kind: 'enter', messages: [] }
    },
    { prepend: true },
  )
  try {
    agent.followup(knock)
    await agent.whenIdle()
  } finally {
    undo()
  }
  for (const message of waiting) agent.inject(message)
}

export function liveAgents(host: Host): Agent[] {
  return host.agents.list?.() ?? []
}

export function isSubagent({ session }: Agent): boolean {
  return session.header.origin === 'subagent'
}

/** A teammate's name, which only its lead's log holds, or else the label that a subagent was started with. */
export function subagentName(host: Host, { id, session }: Agent): string | undefined {
  const lead = host.agents.get(session.header.parentSession ?? '')
  const teammate =
    lead && eventsOf(lead.session).find(({ type, data }) => type === 'team/member' && data.member?.id === id)
  // The last one, since a fork's log begins with its parent's.
  const descriptor = eventsOf(session).findLast(({ type }) => type === 'subagent/descriptor')
  return teammate?.data.member?.name ?? descriptor?.data.label
}

function eventsOf(session: Session): readonly SessionEvent[] {
  return session.snapshotEvents?.() ?? session.events ?? []
}

/** Asks once each time that a subagent starts. One for which there is no route stays as it is. */
export function rerouteSubagents(
  host: Host,
  choose: (agent: Agent, current: Route) => Promise<Route | undefined>,
): void {
  const choices = new WeakMap<Agent, Route | undefined>()

  host.on('agent/created', async ({ agent }) => {
    const current = isSubagent(agent) ? agent.model?.current() : undefined
    const route = current && (await choose(agent, routeOf(current)))
    if (route) agent.model?.select(selectionOf(route))
  })
  host.on('agent/request', async ({ agent }, next) => {
    const request = await next()
    if (agent.model || !isSubagent(agent)) return request
    if (!choices.has(agent)) choices.set(agent, await choose(agent, routeOf(request)))
    const route = choices.get(agent)
    return route ? rerouted(request, route) : request
  })
}

function rerouted({ reasoningEffort: _replaced, ...request }: Selection, route: Route): Selection {
  return { ...request, ...selectionOf(route) }
}

function routeOf({ provider, model, reasoningEffort }: Selection): Route {
  return { provider, model, effort: reasoningEffort }
}

/** DSH logs a selection, and refuses to log a key that holds `undefined`. */
export function selectionOf({ provider, model, effort }: Route): Selection {
  return { provider, model, ...(effort && { reasoningEffort: effort }) }
}

export function describeHost(host: Host): HostInfo {
  // DSH's desktop app is not started by running a script on Node.
  const program = process.versions.electron ? undefined : fs.realpathSync(process.argv[1] ?? process.execPath)
  return {
    protocol: BRIDGE_PROTOCOL,
    pid: process.pid,
    url: originOf(host),
    version: program && versionOf(program),
    // No browser can log in to DSH's desktop app, and that has no link to a session.
    opensSessions: host.webServer.tapIndex !== undefined && host.get('profileContext')?.name !== 'desktop',
    launch: program ? { node: process.execPath, program } : undefined,
    missing: missingCapabilities(host),
    extras: extrasOf(host),
  }
}

function originOf({ webServer }: Host): string | undefined {
  if (!webServer.port) return undefined
  try {
    return webServer.getOrigin?.() ?? `http://127.0.0.1:${webServer.port}`
  } catch {
    return undefined
  }
}

// DSH's own API reports 0.0.1 for every release.
function versionOf(program: string): string | undefined {
  try {
    const manifest = fs.readFileSync(path.join(program, '../../package.json'), 'utf8')
    return (JSON.parse(manifest) as { version?: string }).version
  } catch {
    return undefined
  }
}

export async function readCatalogue(host: Host): Promise<Catalogue> {
  const modelsOf = async (provider: string): Promise<Catalogue['models']> =>
    Promise.all(
      (await host.llm.listModels(provider)).map(async ({ id, name }) => {
        const { reasoning } = await host.llm.resolveModelInfo(provider, id)
        return { provider, model: id, name, efforts: reasoning?.efforts.map((effort) => effort.id) ?? [] }
      }),
    )
  // One provider that is set up wrongly must not hide the others.
  const lists = await Promise.all(host.llm.listProviders().map(({ id }) => modelsOf(id).catch(() => [])))
  const models = lists.flat()
  const chosen = host.get('agentDefaultModel')?.currentSelection()
  const { provider = '', model = '' } = chosen ?? models[0] ?? {}
  return { models, default: { provider, model, effort: chosen?.reasoningEffort } }
}
