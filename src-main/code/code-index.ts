// Searches any commit of one repository. Only blobs that it has not seen are read, whichever run or lane asks.
import pLimit from 'p-limit'
import type { CodeSearch } from '#shared/code.ts'
import { filesChanged, textsOf, type TreeFile } from '../git/blobs.ts'
import type { Checkout } from '../git/run-git.ts'
import { isSecretFile } from '../runs/rules/secret-files.ts'
import { deleteIndex, isDamage } from '../sessions/index-file.ts'
import { BlobStore } from './blob-store.ts'
import { filesWithoutSecrets, isWorthReading } from './files.ts'
import { bestLine, bestOf, type IndexedFile, score } from './rank.ts'
import { flatten, wordsOf } from './words.ts'

const MOST_HITS = 24
const BATCH = { bytes: 1_000_000, files: 1000 }
const COMMITS_REMEMBERED = 3
/** Past this many blobs beyond twice a commit's own, most are history, and the index is begun again. */
const SPARE_BLOBS = 50_000

export class CodeIndex {
  readonly #file: string
  readonly #inTurn = pLimit(1)
  #recent: { commit: string; files: IndexedFile[] }[] = []
  #opened?: BlobStore

  constructor(file: string) {
    this.#file = file
  }

  /** `commit` is an id, not a name that may move. */
  search(checkout: Checkout, commit: string, query: string): Promise<CodeSearch> {
    return this.#inTurn(() =>
      this.#search(checkout, commit, query).catch((error: unknown) => {
        if (!isDamage(error)) throw error
        this.#discard()
        return this.#search(checkout, commit, query)
      }),
    )
  }

  close(): void {
    this.#opened?.close()
    this.#opened = undefined
  }

  get #store(): BlobStore {
    return (this.#opened ??= new BlobStore(this.#file))
  }

  async #search(checkout: Checkout, commit: string, query: string): Promise<CodeSearch> {
    const files = this.#recent.find((one) => one.commit === commit)?.files ?? (await this.#index(checkout, commit))
    const words = wordsOf(query)
    const matching = score(this.#store, files, words)
    const best = bestOf(matching, MOST_HITS)
    const texts = await textsOf(checkout, [...new Set(best.map(({ file }) => file.blob))])
    const hits = best.map((one) => ({
      path: one.file.path,
      score: one.score,
      ...bestLine(texts.get(one.file.blob) ?? '', words),
    }))
    return { commit, hits, total: matching.length }
  }

  async #index(checkout: Checkout, commit: string): Promise<IndexedFile[]> {
    const { files, listed } = await this.#compare(checkout, commit)
    const store = this.#store
    const take = ({ path, blob }: TreeFile): boolean => {
      const known = store.find(blob)
      if (known?.isText) files.push({ path, flatPath: flatten(`/${path}`), blob, row: known.row })
      return known !== undefined
    }
    const unknown: TreeFile[] = []
    store.atomically(() => {
      for (const file of listed) if (isWorthReading(file) && !take(file)) unknown.push(file)
    })

    for (const batch of batchesOf(unknown)) {
      const blobs = [...new Set(batch.map(({ blob }) => blob))].filter((blob) => !store.find(blob))
      const texts = await textsOf(checkout, blobs)
      store.atomically(() => {
        for (const blob of blobs) store.add(blob, texts.get(blob))
        for (const file of batch) take(file)
      })
    }
    this.#recent = [{ commit, files }, ...this.#recent].slice(0, COMMITS_REMEMBERED)
    return files
  }

  /** The `files` that are as in the commit that was indexed last, and the others. */
  async #compare(checkout: Checkout, commit: string): Promise<{ files: IndexedFile[]; listed: TreeFile[] }> {
    const last = this.#recent[0]
    if (last && !this.#isMostlyHistory(last.files.length)) {
      // Git may have thrown that commit away since.
      const changed = await filesChanged(checkout, last.commit, commit).catch(() => undefined)
      const paths = new Set(changed?.map(({ path }) => path))
      const files = last.files.filter(({ path }) => !paths.has(path))
      if (changed) return { files, listed: changed.filter(({ path }) => !isSecretFile(path)) }
    }
    const listed = await filesWithoutSecrets(checkout, commit)
    if (this.#isMostlyHistory(listed.length)) this.#discard()
    return { files: [], listed }
  }

  #isMostlyHistory(files: number): boolean {
    return this.#store.size > 2 * files + SPARE_BLOBS
  }

  #discard(): void {
    this.close()
    this.#recent = []
    deleteIndex(this.#file)
  }
}

function* batchesOf(files: TreeFile[]): Iterable<TreeFile[]> {
  let [start, bytes] = [0, 0]
  for (const [index, { size = 0 }] of files.entries()) {
    bytes += size
    if (bytes < BATCH.bytes && index - start < BATCH.files && index < files.length - 1) continue
    yield files.slice(start, index + 1)
    ;[start, bytes] = [index + 1, 0]
  }
}
