// Opens a channel to the engine: through the preload in the desktop window, over a WebSocket under `serve`.
import type { DesktopApi } from '#shared/api/desktop.ts'
import type { Channel } from '#shared/api/wire.ts'
import { storedToken } from './token.ts'

declare global {
  interface Window {
    desktop?: DesktopApi
  }
}

export type ChannelFault = 'no-token' | 'refused' | 'unreachable'

export function openChannel(): Promise<Channel | ChannelFault> {
  return window.desktop ? Promise.resolve(desktopChannel(window.desktop)) : socketChannel()
}

function desktopChannel(desktop: DesktopApi): Channel {
  const messageListeners: ((data: unknown) => void)[] = []
  const closeListeners: (() => void)[] = []
  const close = (): void => closeListeners.splice(0).forEach((listener) => listener())
  return {
    send: desktop.openChannel((data) => messageListeners.forEach((listener) => listener(data)), close),
    onMessage: (listener) => void messageListeners.push(listener),
    onClose: (listener) => void closeListeners.push(listener),
    close,
  }
}

async function socketChannel(): Promise<Channel | ChannelFault> {
  const token = storedToken()
  if (token === undefined) return 'no-token'
  const socket = new WebSocket(`ws://${location.host}/api?token=${token}`)
  const opened = await new Promise<boolean>((resolve) => {
    socket.addEventListener('open', () => resolve(true))
    socket.addEventListener('close', () => resolve(false))
  })
  if (!opened) return diagnose()
  return {
    send: (data) => socket.send(JSON.stringify(data)),
    onMessage: (listener) =>
      socket.addEventListener('message', (event: MessageEvent<string>) => listener(JSON.parse(event.data))),
    onClose: (listener) => socket.addEventListener('close', listener),
    close: () => socket.close(),
  }
}

/** A browser hides why a handshake failed. A server that still serves the page must have refused the token. */
function diagnose(): Promise<ChannelFault> {
  return fetch('/', { method: 'HEAD', cache: 'no-store' }).then(
    () => 'refused',
    () => 'unreachable',
  )
}
