// Node's decoder stops after the first frame, and takes a torn frame for a whole one, so it is given one at a time.
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const RUN_LENGTH_BLOCK = 1
const FRAMES_BETWEEN_YIELDS = 100

export interface Decoded {
  texts: string[]
  /** Up to the end of the last sound frame. What follows may still be being written. */
  length: number
  /** Stretches of bytes that were passed over to reach a sound frame. */
  damaged: number
}

export function startsFrame(bytes: Buffer, start = 0): boolean {
  return MAGIC.equals(bytes.subarray(start, start + MAGIC.length))
}

export async function decodeFrames(bytes: Buffer): Promise<Decoded> {
  const decoded: Decoded = { texts: [], length: 0, damaged: 0 }
  for (let start = 0, tries = 1; start >= 0 && start < bytes.length; tries++) {
    const end = frameEnd(bytes, start)
    const text = end === undefined ? undefined : decode(bytes.subarray(start, end))
    if (end === undefined || text === undefined) start = bytes.indexOf(MAGIC, start + 1)
    else {
      if (start > decoded.length) decoded.damaged += 1
      decoded.texts.push(text)
      decoded.length = start = end
    }
    if (tries % FRAMES_BETWEEN_YIELDS === 0) await yieldToOthers()
  }
  return decoded
}

function decode(frame: Buffer): string | undefined {
  try {
    return zstdDecompressSync(frame).toString()
  } catch {
    return undefined
  }
}

/** Where the frame at `start` ends, by its headers (RFC 8878, 3.1.1). Undefined if it is not all there. */
function frameEnd(bytes: Buffer, start: number): number | undefined {
  if (start + 5 > bytes.length || !startsFrame(bytes, start)) return undefined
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
