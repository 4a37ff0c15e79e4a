import { type BirpcReturn, createBirpc } from 'birpc'
import pLimit from 'p-limit'
import type { Colourist, Token } from './colours.worker.ts'
import { createLoader } from './loader.ts'
import type { Block, DiffLine, Side } from './patch.ts'

type Colours = Map<DiffLine, Token[] | undefined>

let colourist: BirpcReturn<Colourist> | undefined

function startColourist(): BirpcReturn<Colourist> {
  const worker = new Worker(new URL('./colours.worker.ts', import.meta.url), { type: 'module' })
  return createBirpc<Colourist>(
    {},
    {
      post: (data) => worker.postMessage(data),
      on: (listener) => worker.addEventListener('message', ({ data }) => void listener(data)),
    },
  )
}

/** `path` may also be the name of a language. */
export const tokenize: Colourist['tokenize'] = (path, code) => (colourist ??= startColourist()).tokenize(path, code)

/** Each side is read as a text of its own: mixed, they are not code. */
async function colourSide(block: Block, path: string, side: Side): Promise<Colours> {
  const lines = [...block.leadIn, ...block.lines].filter((line) => line[side] !== undefined)
  const tokens = await tokenize(path, lines.map(({ text }) => text).join('\n'))
  return new Map(lines.map((line, index) => [line, tokens?.[index]]))
}

const useLoaded = createLoader(pLimit(1), async (block: Block, path: string): Promise<Colours> => {
  const hasRemovals = block.lines.some(({ kind }) => kind === 'removed')
  const removed = hasRemovals ? await colourSide(block, path, 'old') : []
  return new Map([...removed, ...(await colourSide(block, path, 'new'))])
})

/** A line without tokens is drawn plain, as all are until their colours come. */
export function useColours(block: Block, path: string): Colours | undefined {
  return useLoaded(block, path).value
}
