// The web host: the same page and API as the window, for a browser on this machine.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import type { EngineClient } from '#shared/api/api.ts'
import { serveApi } from '#shared/api/wire.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { isAddressedToLoopback, mayUseApi } from './access.ts'
import { readPageFile } from './page-files.ts'
import { channelOverWebSocket } from './web-socket-channel.ts'

const LOOPBACK = '127.0.0.1'
// The largest call is a pasted plan.
const LARGEST_MESSAGE_BYTES = 8 * 1024 * 1024

interface UiServer {
  /** Holds the token in its fragment, which a browser never sends anywhere. */
  url: string
  close: () => Promise<void>
}

/** Port 0 takes any free one. Every connection shares `engine`, so its `close` must do nothing. */
export async function serveUi(engine: EngineClient, port: number): Promise<UiServer> {
  const token = randomBytes(24).toString('base64url')
  const server = http.createServer((request, response) => void answerWithPage(request, response))
  await listen(server, port)

  const api = new WebSocketServer({
    server,
    path: '/api',
    maxPayload: LARGEST_MESSAGE_BYTES,
    verifyClient: ({ req }, decide) => decide(mayUseApi(req, token), 403),
  })
  api.on('connection', (socket) => serveApi(channelOverWebSocket(socket), engine))

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${token}`,
    async close() {
      api.close()
      for (const socket of api.clients) socket.terminate()
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}

async function listen(server: http.Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening')
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
    throw new Refusal(
      'failure',
      isBusy ? message('host.portBusy', { port }) : message('host.cannotListen', { port, detail: errorText(error) }),
    )
  }
}

async function answerWithPage(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
  if (!isAddressedToLoopback(request)) {
    response.writeHead(403).end()
  } else if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { allow: 'GET, HEAD' }).end()
  } else {
    const { status, headers, body } = await readPageFile(request.url?.split('?')[0] ?? '')
    response.writeHead(status, headers).end(body)
  }
}
