// Reads the lines of a session log as it grows. DSH appends one zstd frame for each batch of rows, or plain lines
// when compression is off.
import fs from 'node:fs'
import { promisify } from 'node:util'
import { type Decoded, decodeFrames, startsFrame } from './zstd-frames.ts'

const NEWLINE = 0x0a
/** Opening a named pipe would otherwise hold the thread until something writes to it. */
const EVEN_IF_A_PIPE = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK

interface ReadOptions {
  /** Also take a last line that lacks its newline. */
  toTheEnd?: boolean
  /** Stop at about this many bytes: sooner to end with a whole frame or line, and later if the first is longer. */
  bytes?: number
}

export class LogFile {
  readonly path: string
  /** How many stretches of unreadable bytes this reader has passed over. A torn end is not one: it may yet be mended. */
  damaged = 0
  /** At the last reading. */
  #size = 0
  /** Never inside a frame or a line: DSH cuts a torn end off when it resumes a session, and writes it anew. */
  #offset: number
  #compressed?: boolean

  constructor(path: string, offset = 0) {
    this.path = path
    this.#offset = offset
  }

  get offset(): number {
    return this.#offset
  }

  get hasUnreadBytes(): boolean {
    return this.#offset < this.#size
  }

  /** The whole lines that were added since the last call. */
  async readNewLines({ toTheEnd = false, bytes = Infinity }: ReadOptions = {}): Promise<string[]> {
    // Only the reading is waited for: on a busy machine each wait takes far longer than these calls do.
    const file = fs.openSync(this.path, EVEN_IF_A_PIPE)
    using _ = { [Symbol.dispose]: () => fs.closeSync(file) }
    const { size } = fs.fstatSync(file)
    this.#size = size
    const rest = size - this.#offset
    if (size < 4 || rest <= 0) return []
    this.#compressed ??= await this.#isCompressed(file)
    for (let wanted = Math.min(bytes, rest); ; wanted = Math.min(wanted * 4, rest)) {
      const read = await readAt(file, this.#offset, wanted)
      const { texts, length, damaged } = this.#compressed
        ? await decodeFrames(read)
        : decodePlain(read, toTheEnd && wanted === rest)
      if (length === 0 && wanted < rest) continue
      this.#offset += length
      this.damaged += damaged
      return texts.flatMap((text) => text.split('\n').map((line) => line.trim())).filter(Boolean)
    }
  }

  /** The name decides only when the first frame is damaged. */
  async #isCompressed(file: number): Promise<boolean> {
    const head = await readAt(file, 0, 4)
    return startsFrame(head) || (this.path.endsWith('.zstd') && !head.includes('{'))
  }
}

async function readAt(file: number, offset: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await promisify(fs.read)(file, Buffer.allocUnsafe(length), 0, length, offset)
  return buffer.subarray(0, bytesRead)
}

function decodePlain(bytes: Buffer, toTheEnd: boolean): Decoded {
  const length = toTheEnd ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1
  return { texts: [bytes.toString('utf8', 0, length)], length, damaged: 0 }
}
