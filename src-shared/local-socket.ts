// Owner-only local sockets that carry lines of JSON. For the engine and the bridge: a page cannot load this.
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import type { Channel } from './api/wire.ts'

// macOS allows 104 bytes and Linux 108.
const LONGEST_SOCKET_PATH = 100

/** What the address file holds. */
interface Address {
  socket: string
  /** To be sent first. Other users can open a Windows pipe for reading, but not the file that holds this. */
  key?: string
}

interface Listener {
  /** Takes no more callers and frees the address. Those that it has are hung up on, once `farewell` has resolved. */
  close: (farewell?: Promise<unknown>) => Promise<void>
}

/** A reset is followed by `close`, which is all that the owner needs to hear. */
const ignoreError = (): void => {}

function channelOver(socket: net.Socket): Channel {
  socket.setEncoding('utf8')
  return {
    send: (data) => void socket.write(`${JSON.stringify(data)}\n`),
    onMessage(listener) {
      let partial = ''
      socket.on('data', (chunk: string) => {
        const lines = chunk.split('\n')
        lines[0] = partial + lines[0]
        partial = lines.pop() ?? ''
        try {
          for (const line of lines) listener(JSON.parse(line))
        } catch {
          socket.destroy()
        }
      })
    },
    onClose: (listener) => void socket.once('close', listener),
    close: () => socket.destroySoon(),
  }
}

/** Listens, then publishes the address in `addressFile`. The file outlives a killed process, so only a connection proves anything. */
export async function listenLocally(addressFile: string, onChannel: (channel: Channel) => void): Promise<Listener> {
  fs.mkdirSync(path.dirname(addressFile), { recursive: true, mode: 0o700 })
  // Windows cannot replace a file that a caller is reading just then.
  fs.rmSync(addressFile, { force: true })
  const { leftover, ...address } = chooseAddress(addressFile)
  const open = new Set<net.Socket>()
  const server = net.createServer((socket) => {
    open.add(socket.on('error', ignoreError).once('close', () => open.delete(socket)))
    admit(socket, address.key, () => onChannel(channelOver(socket)))
  })
  await once(server.listen(address.socket), 'listening')
  if (leftover) fs.chmodSync(address.socket, 0o600)
  fs.writeFileSync(`${addressFile}.new`, JSON.stringify(address), { mode: 0o600 })
  fs.renameSync(`${addressFile}.new`, addressFile)
  return {
    async close(farewell) {
      fs.rmSync(addressFile, { force: true })
      server.close()
      if (leftover) fs.rmSync(leftover, { force: true, recursive: true })
      if (farewell) await farewell
      for (const socket of open) socket.destroySoon()
    },
  }
}

function admit(socket: net.Socket, key: string | undefined, onAdmitted: () => void): void {
  if (key === undefined) return onAdmitted()
  const given = socket.read(key.length) as Buffer | null
  if (!given) socket.once('readable', () => admit(socket, key, onAdmitted))
  else if (given.toString() === key) onAdmitted()
  else socket.destroy()
}

function chooseAddress(addressFile: string): Address & { leftover?: string } {
  // The global loads when it is used, which spares every command that only calls an engine.
  if (process.platform === 'win32')
    return { socket: `\\\\.\\pipe\\control-room-${crypto.randomUUID()}`, key: crypto.randomUUID() }
  const fits = (socket: string): boolean => Buffer.byteLength(socket) <= LONGEST_SOCKET_PATH
  const beside = addressFile.replace(/\.json$/, '.sock')
  if (fits(beside)) {
    fs.rmSync(beside, { force: true })
    return { socket: beside, leftover: beside }
  }
  const temporary = fits(path.join(os.tmpdir(), 'control-room-XXXXXX', 'sock')) ? os.tmpdir() : '/tmp'
  const folder = fs.mkdtempSync(path.join(temporary, 'control-room-'))
  return { socket: path.join(folder, 'sock'), leftover: folder }
}

/** Undefined when nobody listens there. */
export async function connectLocally(addressFile: string): Promise<Channel | undefined> {
  try {
    const address = JSON.parse(fs.readFileSync(addressFile, 'utf8')) as Address
    const socket = net.connect(address.socket).on('error', ignoreError)
    await once(socket, 'connect')
    if (address.key) socket.write(address.key)
    return channelOver(socket)
  } catch {
    return undefined
  }
}
