// Diffs for people to read.
import { type FileChange, type FileDiff, LARGEST_DIFF_BYTES } from '#shared/changes.ts'
import { type Checkout, git, splitNul } from './run-git.ts'

/** No setting may change what it finds: a `.gitmodules` can ask git to pass over a submodule's new commit. */
export const DIFF_TREE = ['diff-tree', '-r', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none']
const DIFF = ['--literal-pathspecs', ...DIFF_TREE, '--find-renames']
const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'deleted', R: 'renamed' }
/** Git reads both versions whole, however small their difference. */
const LARGEST_FILE_BYTES = 50_000_000

export async function listChanges(checkout: Checkout, from: string, to: string): Promise<FileChange[]> {
  const fields = splitNul(await git(checkout, [...DIFF, '-z', '--raw', '--numstat', from, to])).values()
  const next = (): string => fields.next().value ?? ''
  const files: FileChange[] = []
  let counted = 0
  // All the raw rows come first, then a row of counts for each, in the same order. A rename's rows have two paths.
  for (const field of fields) {
    if (field.startsWith(':')) {
      const status = STATUSES[field.split(' ')[4]?.[0] ?? ''] ?? 'modified'
      files.push({
        oldPath: status === 'renamed' ? next() : undefined,
        path: next(),
        status,
        added: 0,
        removed: 0,
        binary: false,
      })
      continue
    }
    const [added, removed] = field.split('\t')
    const file = files[counted++]
    if (file) Object.assign(file, { added: Number(added) || 0, removed: Number(removed) || 0, binary: added === '-' })
    if (file?.oldPath !== undefined) fields.drop(1).next()
  }
  return files
}

export async function diffOfFile(
  checkout: Checkout,
  from: string,
  to: string,
  path: string,
  oldPath = path,
): Promise<FileDiff> {
  const sizeOf = async (tree: string, file: string): Promise<number | undefined> => {
    const size = await git(checkout, ['cat-file', '-s', `${tree}:${file}`], { answers: [128] })
    return size ? Number(size) : undefined
  }
  const [oldSize, newSize] = await Promise.all([sizeOf(from, oldPath), sizeOf(to, path)])
  const sizes = { oldSize, newSize }
  if (Math.max(oldSize ?? 0, newSize ?? 0) > LARGEST_FILE_BYTES) return { kind: 'too-large', ...sizes }
  const patch = await git(checkout, [...DIFF, '--patch', from, to, '--', path, oldPath])
  if (/^Binary files .* differ$/m.test(patch)) return { kind: 'binary', ...sizes }
  return patch.length > LARGEST_DIFF_BYTES ? { kind: 'too-large', ...sizes } : { kind: 'text', patch }
}
