// The whole bridge in each stand-in for a later DSH, with the engine's own end of the socket.
import fs from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BRIDGE_FOLDER, HOSTS_FOLDER } from '#shared/bridge-protocol.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { scratchFolder } from '../e2e/support/scratch.ts'
import { LATER_DSHS, StandInDsh } from '../e2e/support/stand-in-dsh.ts'
import { Conversations } from '../src-main/conversations/conversations.ts'
import { DshLink } from '../src-main/dsh/link.ts'
import { openBridge, serveEngine } from './connection.ts'

const env = { set: {}, first: {} }
const session = 'control-room-ana'
const route = { provider: 'deepseek', model: 'pro', effort: 'low' }
const member = { session, attempt: 'a1', title: '', cwd: '/lane', route, instructions: '', shellEnv: env }
const spec = { ...member, hostTools: ['read', 'write'], ownTools: [] }

describe.each(LATER_DSHS)('on $version', (shape) => {
  async function connect() {
    const [home, dsh] = [scratchFolder(), new StandInDsh(shape)]
    const opened = openBridge(dsh.host)
    const address = path.join(home, BRIDGE_FOLDER, HOSTS_FOLDER, '1.json')
    const listener = await listenLocally(address, (channel) => serveEngine(channel, opened))
    const calls = { vetTool: ({ name }) => (name === 'read' ? null : `No ${name}`), approve: () => true }
    const link = new DshLink(home, { engineId: 'engine', calls } as never)
    onTestFinished(() => (link.close(), listener.close()))
    const { bridge, info } = await link.whenConnected(new AbortController().signal)
    return { home, dsh, link, bridge, info, listener }
  }

  test('a member has its route, only its own tools and only its lane, and asks the engine', async () => {
    const { dsh, bridge, info } = await connect()
    expect(info.missing).toEqual([])
    await bridge.attach(spec, true)
    const agent = dsh.agents.get(session)!
    const ask = (event: string, name: string) =>
      dsh.waterfall(event, { agent, name, toolName: name, signal: new AbortController().signal }, 'passed on')

    expect(await agent.route()).toEqual({ provider: 'deepseek', model: 'pro', reasoningEffort: 'low' })
    expect(agent.tools).toEqual(['read', 'write'])
    expect(await ask('tools/pre-execute', 'read')).toBe('passed on')
    expect(await ask('tools/pre-execute', 'ask_user_question')).toEqual({
      kind: 'deny',
      reason: 'No ask_user_question',
    })
    expect(await ask('approval/request', 'read')).toBe('allowed-once')
    expect(dsh.sandboxPolicy.resolve(agent)).toEqual({ mode: 'workspace-write', workspaceRoot: '/lane' })
    const usersOwn = dsh.sandboxPolicy.resolve({ session: { ...agent.session, id: 'own' } })
    expect('additionalWritableRoots' in usersOwn).toBe(shape.opensGit)
  })

  test('a member that is released while it is being attached does not stay', async () => {
    const { bridge } = await connect()
    await Promise.all([bridge.attach(spec, true), bridge.release('a1', false)])
    expect(await bridge.claim('engine')).toEqual([])
  })

  test('a session that DSH has kept from a failed set-up is resumed', async () => {
    const { dsh, bridge } = await connect()
    dsh.host.agentPresets.mount = vi.fn().mockRejectedValueOnce(new Error('No preset'))
    await expect(bridge.attach(spec, true)).rejects.toMatch('No preset')
    await bridge.attach(spec, true)
    expect([...dsh.agents.keys()]).toEqual([session])
  })

  test('a check runs confined, and with no time limit of DSH’s', async () => {
    const { dsh, bridge } = await connect()
    const result = await bridge.runCommand('1', { command: 'npm test', cwd: '/lane', env, timeoutMs: 60_000 })
    expect(result).toEqual({ exitCode: 0, output: 'passed', timedOut: false })
    expect(dsh.commands).toMatchObject([{ sandboxPolicy: { mode: 'workspace-write', workspaceRoot: '/lane' } }])
    expect(dsh.commands).not.toMatchObject([{ onExpiry: 'kill' }])
  })

  test('a reply shows as it is written, once, and not if it failed or DSH went away', async () => {
    const { home, dsh, link, bridge, listener } = await connect()
    await bridge.attach(spec, true)
    const agent = dsh.agents.get(session)!
    const file = path.join(home, 'sessions', 'lane', session, 'session.v4.jsonl')
    const log = (row: object) => fs.appendFileSync(file, `${JSON.stringify(row)}\n`)
    const content = (text: string) => [{ type: 'text', text }]
    const type = (text: string, time: number) => agent.stream({ time, chunk: { type: 'text-delta', text } })
    fs.mkdirSync(path.dirname(file), { recursive: true })
    log({ type: 'user/message', time: 1, data: { content: content('Greet'), source: { kind: 'user' } } })

    const conversations = new Conversations()
    // As a page does, it reads again only when it is told to.
    let shown: (string | undefined)[] = []
    const inTurn = pLimit(1)
    let read = async () => {
      const reply = link.replies.read(session, onGrowth)
      const { messages, typing } = await conversations.excerpt({ home, sessions: [session], reply, onGrowth })
      shown = [...messages.map(({ text }) => text), typing]
    }
    const onGrowth = () => void inTurn(() => read())
    onTestFinished(async () => {
      read = async () => {}
      await inTurn(() => conversations.close())
    })
    onGrowth()

    agent.stream({ time: 2, chunk: { type: 'reasoning-delta', text: 'Hm' } })
    type('Hul', 3)
    await expect.poll(() => shown).toEqual(['Greet', 'Hul'])
    agent.stream({ outcome: { kind: 'committed', eventType: 'assistant/attempt' } })
    await expect.poll(() => shown).toEqual(['Greet', undefined])
    type('Hel', 4)
    await expect.poll(() => shown).toEqual(['Greet', 'Hel'])
    type('lo', 5)
    await expect.poll(() => shown).toEqual(['Greet', 'Hello'])
    log({ type: 'assistant/message', time: 6, data: { message: { content: content('Hello') } } })
    await expect.poll(() => shown).toEqual(['Greet', 'Hello', undefined])
    agent.stream({ outcome: { kind: 'committed', eventType: 'assistant/message' } })
    type('Bye', 7)
    await expect.poll(() => shown).toEqual(['Greet', 'Hello', 'Bye'])
    await listener.close()
    await expect.poll(() => shown).toEqual(['Greet', 'Hello', undefined])
  })
})
