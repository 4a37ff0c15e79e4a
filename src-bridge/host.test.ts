// Single calls that differ in later DSHs, in the shapes that their source declares. `later-dshs.test.ts` has whole hosts.
// The tests under e2e/ run the same code in the pinned DSH.
import { expect, test, vi } from 'vitest'
import { pretendPlatform } from '../e2e/support/platform.ts'
import { confine, describeHost, holdToRoute, rerouteSubagents, subagentName } from './host.ts'
import { Member } from './member.ts'
import { memberPrompt } from './prompt.ts'
import { Roster } from './roster.ts'
import { memberShell } from './shell.ts'

const env = { set: {}, first: {} }
const pro = { provider: 'deepseek', model: 'pro', effort: 'low' }
const proSelected = { provider: 'deepseek', model: 'pro', reasoningEffort: 'low' }

function standIn({ services = {}, ...parts }: Record<string, object> = {}) {
  const listeners = new Map<string, (...args: unknown[]) => unknown>()
  const undoable = () => () => {}
  const host = {
    on: (name: string, listener: () => unknown) => (listeners.set(name, listener), () => {}),
    get: (name: string) =>
      ({ sandboxPolicy: { resolve: () => ({ mode: 'workspace-write', workspaceRoot: '/lane' }) }, ...services })[name],
    agents: { create: vi.fn(), resume: vi.fn(), get: vi.fn() },
    agentPresets: { mount: vi.fn() },
    tools: { get: vi.fn(), register: undoable, restrict: undoable },
    systemPrompt: { section: undoable },
    shell: { sandboxMode: 'workspace-write', execute: vi.fn() },
    webServer: { port: 3080 },
    ...parts,
  }
  return { host: host as never, parts: host, listeners }
}

test('a member’s command that DSH would keep as a background job is ended', async () => {
  const jobs = { kill: vi.fn(), wait: vi.fn() }
  const promoted = { kind: 'promoted', jobId: 'job', timeoutMs: 50, output: 'so far' }
  const stock = { parameters: { properties: {} }, execute: async () => promoted }
  const shell = memberShell(standIn({ services: { jobs } }).host, stock as never, env)

  await expect(shell.execute({ command: 'sleep 9' }, { agent: { id: 'ana' } } as never)).rejects.toThrow(
    /50 ms.*so far/s,
  )
  expect(jobs.kill).toHaveBeenCalledWith('job', 'ana', 'timed out')
  expect(jobs.wait).toHaveBeenCalled()
})

test('in PowerShell a check stops at its first failing line, and its caches are where it may write', async () => {
  pretendPlatform('win32')
  vi.resetModules()
  const { runCommand } = await import('./shell.ts')
  const start = vi.fn((_spec: { command: string }) => ({ readOutput: () => ({ delta: '' }) }))
  const { host } = standIn({ shell: { sandboxMode: 'read-only', resolve: (request: object) => request, start } })
  const set = { CACHE: '%TEMP%\\npm', NAME: 'O’Neil' }
  const request = { command: 'npm test\nnpm run lint', cwd: '/lane', env: { ...env, set }, timeoutMs: 60_000 }

  await runCommand(host, request, new AbortController().signal, () => {})
  const [{ command }] = start.mock.lastCall!
  expect(command).toContain("$env:CACHE=$env:TEMP+'\\npm'; $env:NAME='O’’Neil'; ")
  expect(command).toMatch(/\$PSNativeCommandUseErrorActionPreference=\$true; .*npm test\n/)
})

test('where a route is selected, no request is rewritten', async () => {
  const { host, listeners } = standIn()
  const model = { current: () => ({ provider: 'deepseek', model: 'flash' }), select: vi.fn() }
  const agent = { model, session: { header: { origin: 'subagent' } } }
  rerouteSubagents(host, async () => pro)

  await listeners.get('agent/created')!({ agent })
  holdToRoute(agent as never, { provider: 'deepseek', model: 'flash' })
  expect(model.select.mock.calls).toStrictEqual([[proSelected], [model.current()]])
  expect(await listeners.get('agent/request')!({ agent }, async () => model.current())).toEqual(model.current())
})

test('a teammate goes by its name, and a fork by its own label', () => {
  const descriptor = (label: string) => ({ type: 'subagent/descriptor', data: { label } })
  const lead = { session: { events: [{ type: 'team/member', data: { member: { id: 'a', name: 'reviewer' } } }] } }
  const { host } = standIn({ agents: { get: () => lead } })
  const session = {
    header: { parentSession: 'lead' },
    snapshotEvents: () => [descriptor('inherited'), descriptor('own')],
  }

  expect(['a', 'b'].map((id) => subagentName(host, { id, session } as never))).toEqual(['reviewer', 'own'])
})

test('a session is out of the archive before it resumes, and idle before it goes back', async () => {
  const steps: string[] = []
  const step = (name: string) => async () => void steps.push(name)
  const workspaceRegistry = { archiveSession: step('archive'), unarchiveSession: step('unarchive') }
  const { host, parts } = standIn({ services: { workspaceRegistry } })
  const session = { header: { cwd: '/lane' } }
  const agent = { ctx: host, session, cancel: vi.fn(), whenIdle: step('idle'), model: { select: step('select') } }
  parts.agents.resume.mockResolvedValue({ agent, dispose: step('dispose') })
  const spec = { session: 's', attempt: 'a', route: pro, instructions: '', hostTools: [], ownTools: [] }
  const roster = new Roster(host)
  const engine = { on: vi.fn(), off: vi.fn() } as never

  await roster.attach(spec as never, false, engine)
  await roster.release('a', true)
  expect(steps).toEqual(['unarchive', 'select', 'idle', 'archive', 'dispose'])
  await expect(roster.attach({ ...spec, hostTools: ['read'] } as never, false, engine)).rejects.toThrow('none of read')
})

test('links use the address that DSH serves on', () => {
  const { host } = standIn({ webServer: { port: 3080, getOrigin: () => 'https://[::1]:3080' } })
  expect(describeHost(host)).toMatchObject({ url: 'https://[::1]:3080', opensSessions: false })
})

test.each([
  { name: 'web', opensSessions: true },
  { name: 'desktop', opensSessions: false },
])('a link to a session is offered in the $name profile: $opensSessions', ({ name, opensSessions }) => {
  const { host } = standIn({ webServer: { tapIndex: vi.fn() }, services: { profileContext: { name } } })
  expect(describeHost(host)).toMatchObject({ opensSessions })
})

test('a session that may write beside its lane, in a way that cannot be narrowed, is refused', () => {
  const resolve = () => ({ mode: 'workspace-write', workspaceRoot: '/lane', additionalWritableRoots: ['/a/.git'] })
  const { host } = standIn({ services: { sandboxPolicy: { resolve } } })
  expect(() => confine(host, { id: 's', header: { cwd: '/lane' } })).toThrow('write to /a/.git')
})

test('a session that was moved out of its lane is refused', () => {
  const { host } = standIn()
  const createdIn = (cwd: string) => () => confine(host, { id: 's', header: { cwd } })
  expect(createdIn('/lane')).not.toThrow()
  expect(createdIn('/other')).toThrow('moved to /lane')
})

test('a reply that failed is metered, and one that ended is metered once', () => {
  const meter = vi.fn()
  const engine = { ask: async (question: (rpc: object) => unknown) => question({ meter }) }
  const member = new Member(standIn().host, {} as never, {} as never, engine as never)
  const usage = { inputTokens: 10, outputTokens: 1, cacheReadTokens: 100 }
  const stream = [{ type: 'text-chunks' }, { chunk: { type: 'usage', usage } }, { chunk: { type: 'finish' } }]

  member.observe({ type: 'assistant/attempt', data: { stream: [] } })
  member.observe({ type: 'assistant/attempt', data: { stream } } as never)
  member.observe({ type: 'assistant/message', data: { stream, usage } } as never)
  expect(meter.mock.lastCall?.[2]).toEqual({ calls: 2, input: 20, cached: 200, output: 2 })
})

test.each([
  { contexts: ['working-directory:current', 'sandbox:policy'], place: 'contexts' },
  { contexts: ['working-directory:current'], place: 'sections' },
] as const)('beside $contexts, a member is introduced in the $place', ({ contexts, place }) => {
  const prompt = memberPrompt({ sections: [], contexts: contexts.map((name) => ({ name, text: '' })) }, [], 'Ana')
  expect(prompt[place]).toContainEqual({ name: 'control-room:introduction', text: 'Ana' })
})

test('what a DSH cannot do is told by what it has', () => {
  const { host } = standIn({ services: { sessionTitle: { rename: vi.fn() } } })
  expect(describeHost(host).extras).toEqual({ titles: true, archive: false, team: false })
})
