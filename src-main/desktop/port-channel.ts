import type { MessagePort } from 'node:worker_threads'
import type { Channel } from '#shared/api/wire.ts'

export function channelOver(port: MessagePort): Channel {
  return {
    send: (data) => port.postMessage(data),
    onMessage: (listener) => void port.on('message', listener),
    onClose: (listener) => void port.once('close', listener),
    close: () => port.close(),
  }
}
