// Submodules in a lane: plain copies of their files, taken from the user's own clones of them.
import fs from 'node:fs'
import path from 'node:path'
import { findRepository } from './repository.ts'
import { type Checkout, git, type GitOptions, runGit, splitNul } from './run-git.ts'

interface Submodule {
  /** From the root of the outermost repository. */
  place: string
  commit: string
  /** The user's clone, if it is checked out and has the commit. Without one the folder stays empty, as theirs is. */
  clone?: Checkout
}

export async function fillSubmodules(lane: Checkout, source: Checkout, commit: string): Promise<void> {
  for (const submodule of await submodulesIn(source, commit)) {
    const [copy, options] = copyOf(lane, submodule)
    // Whatever else stands there, a link above all, must not be written through.
    const isFolder = fs.lstatSync(copy.root, { throwIfNoEntry: false })?.isDirectory()
    if (!submodule.clone || !isFolder) fs.rmSync(copy.root, { recursive: true, force: true })
    fs.mkdirSync(copy.root, { recursive: true })
    if (!submodule.clone) continue
    await git(copy, ['read-tree', '--reset', '-u', '--no-recurse-submodules', submodule.commit], options)
    await git(copy, ['clean', '-ffdq'], options)
  }
}

/** Git's own status does not look inside a copy, and nothing changed there could land. */
export async function changedSubmodules(lane: Checkout, source: Checkout, commit: string): Promise<string[]> {
  const changed: string[] = []
  for (const submodule of await submodulesIn(source, commit)) {
    const [copy, options] = copyOf(lane, submodule)
    const isChanged =
      !fs.existsSync(copy.root) ||
      (submodule.clone
        ? await git(copy, ['ls-files', '--modified', '--others', '--exclude-standard'], options)
        : fs.readdirSync(copy.root)
      ).length > 0
    if (isChanged) changed.push(submodule.place)
  }
  return changed
}

/** Outer ones come before those inside them. */
export async function submodulesIn(checkout: Checkout, commit: string): Promise<Submodule[]> {
  if (!fs.existsSync(path.join(checkout.root, '.gitmodules'))) return []
  const found: Submodule[] = []
  for (const entry of splitNul(await git(checkout, ['ls-tree', '-r', '-z', commit]))) {
    const [, pinned, place] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? []
    if (!pinned || !place) continue
    const clone = await cloneAt(path.join(checkout.root, place), pinned)
    const inner = clone ? await submodulesIn(clone, pinned) : []
    found.push({ place, commit: pinned, clone }, ...inner.map((one) => ({ ...one, place: `${place}/${one.place}` })))
  }
  return found
}

async function cloneAt(folder: string, commit: string): Promise<Checkout | undefined> {
  const clone = fs.existsSync(path.join(folder, '.git')) ? await findRepository(folder) : undefined
  return clone && (await runGit(clone, ['cat-file', '-e', commit], { answers: [1, 128] })).code === 0
    ? clone
    : undefined
}

/** A copy has an index of its own, kept in the lane's git dir, so the user's clone is only read. */
function copyOf(lane: Checkout, { place, clone }: Submodule): [Checkout, GitOptions] {
  const env = { GIT_INDEX_FILE: path.join(lane.gitDir, `submodule-${encodeURIComponent(place)}`) }
  return [{ root: path.join(lane.root, place), gitDir: clone?.gitDir ?? '' }, { env }]
}
