import type { WebSocket } from 'ws'
import type { Channel } from '#shared/api/wire.ts'

const UNSUPPORTED_DATA = 1003

/** One JSON object a text frame. Anything else ends the connection. */
export function channelOverWebSocket(socket: WebSocket): Channel {
  // An error is followed by `close`, which is all that the owner needs to hear.
  socket.on('error', () => {})
  return {
    send: (data) => socket.send(JSON.stringify(data)),
    onMessage(listener) {
      socket.addEventListener('message', (frame) => {
        const data = typeof frame.data === 'string' ? parseObject(frame.data) : undefined
        if (data) listener(data)
        else socket.close(UNSUPPORTED_DATA)
      })
    },
    onClose: (listener) => void socket.once('close', listener),
    close: () => socket.close(),
  }
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return value instanceof Object ? value : undefined
  } catch {
    return undefined
  }
}
