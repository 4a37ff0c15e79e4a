import { once } from 'node:events'
import http from 'node:http'
import net from 'node:net'
import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test } from 'vitest'
import { type ClientOptions, WebSocket } from 'ws'
import type { Change, EngineClient } from '#shared/api/api.ts'
import { connectApi } from '#shared/api/wire.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { serveUi } from './server.ts'
import { channelOverWebSocket } from './web-socket-channel.ts'

/** Serves an engine that answers each call with its input, and refuses `doctor`. */
async function serveEcho() {
  const listeners = new Set<(change: Change) => void>()
  const engine = {
    async call(method: string, input: unknown) {
      if (method === 'doctor') throw new Refusal('input', message('host.noDisplay'))
      return input
    },
    onChange(listener: (change: Change) => void) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close() {},
  } as EngineClient
  const server = await serveUi(engine, 0)
  onTestFinished(server.close)
  const { port, hash } = new URL(server.url)
  const token = hash.replace('#token=', '')

  async function get(path: string, options: http.RequestOptions = {}) {
    const request = http.request({ host: '127.0.0.1', port, path, ...options }).end()
    const [response] = (await once(request, 'response')) as [http.IncomingMessage]
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }

  async function dial(query = `?token=${token}`, options: ClientOptions = {}) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/api${query}`, options)
    await once(socket, 'open')
    return socket
  }

  return { server, engine, listeners, port: Number(port), token, get, dial }
}

describe('the address', () => {
  test('is on loopback, with a new token each time', async () => {
    const [first, second] = [await serveEcho(), await serveEcho()]
    expect(first.server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/)
    expect(first.token).not.toBe(second.token)
  })

  test('is refused with its cause when the port is busy', async () => {
    const { engine, port } = await serveEcho()
    await expect(serveUi(engine, port)).rejects.toMatchObject({
      problems: [{ message: message('host.portBusy', { port }) }],
    })
  })

  test('is given up on close, even with a caller connected', async () => {
    const { server, port, dial } = await serveEcho()
    const disconnected = once(await dial(), 'close')
    await server.close()
    await disconnected
    await expect(once(net.connect(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED')
  })
})

describe('the page', () => {
  test('comes with its policy, and its script with the type that a module needs', async () => {
    const { get } = await serveEcho()
    const page = await get('/?from=terminal')
    expect(page.headers).toMatchObject({
      'content-type': 'text/html',
      'content-security-policy': expect.stringContaining("default-src 'none'; script-src 'self';"),
      'x-content-type-options': 'nosniff',
    })
    const script = await get(page.body.match(/src="\.(\/assets\/.+?\.js)"/)![1]!)
    expect(script).toMatchObject({ status: 200, headers: { 'content-type': 'text/javascript' } })
  })

  test.for(['/missing.js', '/assets', '/../stamp', '/assets/../../stamp', '/%2e%2e/stamp', '/..\\stamp', '/%', '//'])(
    'has nothing at %s',
    async (path) => {
      const { get } = await serveEcho()
      expect(await get(path)).toMatchObject({ status: 404, body: '' })
    },
  )

  test('is given only under a loopback name, on any port', async () => {
    const { get, port } = await serveEcho()
    expect((await get('/', { headers: { host: `rebound.test:${port}` } })).status).toBe(403)
    expect((await get('/', { headers: { host: `localhost.rebound.test:${port}` } })).status).toBe(403)
    expect((await get('/', { headers: { host: 'localhost:9000' } })).status).toBe(200)
  })

  test('can only be read', async () => {
    const { get } = await serveEcho()
    expect((await get('/', { method: 'POST' })).status).toBe(405)
  })
})

describe('the API', () => {
  test('carries answers, refusals and changes, and stops listening when the caller leaves', async () => {
    const { dial, listeners, port, token } = await serveEcho()
    const client = connectApi(
      channelOverWebSocket(await dial(`?token=${token}`, { origin: `http://127.0.0.1:${port}` })),
    )
    expect(await client.call('listFolder', { path: '/项目' })).toEqual({ path: '/项目' })
    await expect(client.call('doctor', {})).rejects.toMatchObject({ kind: 'input' })

    const heard = new Promise((resolve) => client.onChange(resolve))
    for (const listener of listeners) listener({ type: 'reset' })
    expect(await heard).toEqual({ type: 'reset' })

    client.close()
    await expect.poll(() => listeners.size).toBe(0)
  })

  test.for(['', '?token=', '?token=wrong', `?token=${'x'.repeat(32)}`])('turns away the query "%s"', async (query) => {
    const { dial } = await serveEcho()
    await expect(dial(query)).rejects.toThrow('403')
  })

  test('turns away another page, even with the token', async () => {
    const { dial, port } = await serveEcho()
    const rebound = `rebound.test:${port}`
    await expect(dial(undefined, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403')
    await expect(dial(undefined, { origin: 'null' })).rejects.toThrow('403')
    await expect(dial(undefined, { origin: `http://${rebound}`, headers: { host: rebound } })).rejects.toThrow('403')
  })

  test.for([
    { what: 'broken JSON', frame: '{', code: 1003 },
    { what: 'JSON that is no object', frame: 'null', code: 1003 },
    { what: 'bytes', frame: Buffer.from('{}'), code: 1003 },
    { what: 'too much', frame: JSON.stringify({ text: 'x'.repeat(9 * 1024 * 1024) }), code: 1009 },
  ])('hangs up on $what and serves the next caller', async ({ frame, code }) => {
    const { dial } = await serveEcho()
    const socket = await dial()
    socket.send(frame)
    expect((await once(socket, 'close'))[0]).toBe(code)
    expect(await connectApi(channelOverWebSocket(await dial())).call('snapshot', {})).toEqual({})
  })
})
