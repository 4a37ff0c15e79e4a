// Reads the lines of a session log as it grows. DSH appends one zstd frame for each batch of rows, or plain lines
// when compression is off.
import fs from 'node:fs/promises'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'

const ZSTD_MAGIC = 0xfd2fb528
const RUN_LENGTH_BLOCK = 1
const NEWLINE = 0x0a
const FRAMES_BETWEEN_YIELDS = 200

export class LogFile {
  readonly path: string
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

  /** The whole lines that were added since the last call. With `toTheEnd`, also a last one that lacks its newline. */
  async readNewLines({ toTheEnd = false } = {}): Promise<string[]> {
    const bytes = await this.#readRest()
    if (bytes.length < 4) return []
    this.#compressed ??= bytes.readUInt32LE(0) === ZSTD_MAGIC
    const plainLength = toTheEnd ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1
    const { texts, length } = this.#compressed
      ? await decodeWholeFrames(bytes)
      : { texts: [bytes.toString('utf8', 0, plainLength)], length: plainLength }
    this.#offset += length
    return texts.flatMap((text) => text.split('\n')).filter(Boolean)
  }

  async #readRest(): Promise<Buffer> {
    await using file = await fs.open(this.path)
    const wanted = Math.max(0, (await file.stat()).size - this.#offset)
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(wanted), 0, wanted, this.#offset)
    return buffer.subarray(0, bytesRead)
  }
}

/** Node's decoder stops after the first frame, and takes a torn frame for a whole one, so it is given one at a time. */
async function decodeWholeFrames(bytes: Buffer): Promise<{ texts: string[]; length: number }> {
  const texts: string[] = []
  let length = 0
  for (let end = frameEnd(bytes, 0); end !== undefined; end = frameEnd(bytes, length)) {
    try {
      texts.push(zstdDecompressSync(bytes.subarray(length, end)).toString())
    } catch {
      // A crash can leave a frame of the right length with the wrong content. What came before it still counts.
      break
    }
    length = end
    if (texts.length % FRAMES_BETWEEN_YIELDS === 0) await yieldToOthers()
  }
  return { texts, length }
}

/** Where the frame at `start` ends, by its headers (RFC 8878, 3.1.1). Undefined if it is not all there. */
function frameEnd(bytes: Buffer, start: number): number | undefined {
  if (start + 5 > bytes.length || bytes.readUInt32LE(start) !== ZSTD_MAGIC) return undefined
  const descriptor = bytes.readUInt8(start + 4)
  const singleSegment = (descriptor >> 5) & 1
  const sizeFlag = descriptor >> 6
  const windowBytes = 1 - singleSegment
  const dictionaryBytes = (1 << (descriptor & 3)) >> 1
  const contentSizeBytes = sizeFlag ? 1 << sizeFlag : singleSegment
  const checksumBytes = descriptor & 0b100 ? 4 : 0

  let at = start + 5 + windowBytes + dictionaryBytes + contentSizeBytes
  for (let isLast = false; !isLast;) {
    if (at + 3 > bytes.length) return undefined
    const header = bytes.readUIntLE(at, 3)
    isLast = (header & 1) === 1
    at += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3)
  }
  return at + checksumBytes <= bytes.length ? at + checksumBytes : undefined
}
