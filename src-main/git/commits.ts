// Making, merging and comparing commits. None of this touches a work tree or a ref.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { ChangedFile } from '#shared/run/run.ts'
import { DIFF_TREE } from './diffs.ts'
import { signatures } from './identity.ts'
import { commonDirOf } from './loose-refs.ts'
import { type Checkout, git, GitError, runGit, splitNul } from './run-git.ts'
import { standingGit } from './standing-git.ts'

const STORE_COMMIT = ['hash-object', '-w', '-t', 'commit', '--no-filters', '--stdin-paths']
const DIFF = [...DIFF_TREE, '--no-renames']
const LIST_PATHS = [...DIFF, '-z', '--name-only', '--always', '--stdin']
const COUNT_LINES = [...DIFF, '-z', '--numstat', '--always', '--stdin']

/** Starts the gits that a hand-in needs. */
export async function standByForCommits(checkout: Checkout): Promise<void> {
  const gits = [STORE_COMMIT, LIST_PATHS, COUNT_LINES].map((args) => standingGit(checkout, args).standBy())
  await Promise.all([...gits, signatures(checkout)])
}

/** The tree and the parents are full ids. */
export async function commitTree(
  checkout: Checkout,
  tree: string,
  parents: string[],
  text: string,
  { signed = false } = {},
): Promise<string> {
  const input = `${text.replaceAll('\0', '').trim()}\n`
  if (signed)
    return git(checkout, ['commit-tree', '--gpg-sign', ...parents.flatMap((id) => ['-p', id]), tree], { input })
  const header = [`tree ${tree}`, ...parents.map((id) => `parent ${id}`), ...(await signatures(checkout))]
  const file = path.join(commonDirOf(checkout), `control-room-${randomUUID()}`)
  fs.writeFileSync(file, [...header, '', input].join('\n'))
  const stored = standingGit(checkout, STORE_COMMIT).ask(`${path.basename(file)}\n`, '\n')
  return stored.finally(() => fs.rmSync(file))
}

/** Where there are conflicts, the tree holds the files with markers that are labelled with the two commits. */
export async function mergeCommits(
  checkout: Checkout,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts?: string[] }> {
  const args = [
    '-c',
    'merge.conflictStyle=merge',
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
    ours,
    theirs,
  ]
  const { code, stdout, stderr } = await runGit(checkout, args, { answers: [1] })
  const [tree, ...conflicts] = splitNul(stdout)
  if (!tree) throw new Error(stderr.trim())
  return code === 0 ? { tree } : { tree, conflicts }
}

export async function isAncestor(checkout: Checkout, ancestor: string, descendant: string): Promise<boolean> {
  return (await runGit(checkout, ['merge-base', '--is-ancestor', ancestor, descendant], { answers: [1] })).code === 0
}

export async function parentsOf(checkout: Checkout, commit: string): Promise<string[]> {
  return (await git(checkout, ['rev-parse', `${commit}^@`])).split('\n')
}

/** Git repeats a line that names no object. */
const END_OF_DIFF = `#${randomUUID()}\n`

/** Between two commits, given by their full ids. */
async function compare(checkout: Checkout, from: string, to: string, args: string[]): Promise<string[]> {
  const answer = await standingGit(checkout, args).ask(`${to} ${from}\n${END_OF_DIFF}`, END_OF_DIFF)
  const [heading, ...rows] = splitNul(answer)
  // It passes over a commit that it lacks in silence.
  if (heading !== to) throw new GitError(args, 128, `bad object ${to}`)
  return rows
}

export function changedPaths(checkout: Checkout, from: string, to: string): Promise<string[]> {
  return compare(checkout, from, to, LIST_PATHS)
}

export async function changedFiles(checkout: Checkout, from: string, to: string): Promise<ChangedFile[]> {
  return (await compare(checkout, from, to, COUNT_LINES)).map((row) => {
    const [added, removed, ...name] = row.split('\t')
    // A binary file has dashes for its counts.
    return { path: name.join('\t'), added: Number(added) || 0, removed: Number(removed) || 0 }
  })
}

export function patchOf(checkout: Checkout, commit: string): Promise<string> {
  return git(checkout, [...DIFF, '--patch', '--no-commit-id', commit])
}

/** Empty when the tree has no such file. */
export function fileIn(checkout: Checkout, tree: string, file: string): Promise<string> {
  return git(checkout, ['cat-file', 'blob', `${tree}:${file}`], { answers: [128] })
}
