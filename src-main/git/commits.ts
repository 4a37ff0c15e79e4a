// Making, merging and comparing commits. None of this touches a work tree or a ref.
import type { ChangedFile } from '#shared/run/run.ts'
import { type Checkout, git, runGit, splitNul } from './run-git.ts'

const [NAME, EMAIL] = ['DSH Control Room', 'control-room@localhost']
const FALLBACK_IDENTITY = {
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
}

/** Under the user's git identity, or ours if they have none. */
export async function commitTree(
  checkout: Checkout,
  tree: string,
  parents: string[],
  text: string,
  { signed = false } = {},
): Promise<string> {
  const args = [
    'commit-tree',
    signed ? '--gpg-sign' : '--no-gpg-sign',
    ...parents.flatMap((parent) => ['-p', parent]),
    tree,
  ]
  const input = `${text.replaceAll('\0', '').trim()}\n`
  const first = await runGit(checkout, args, { input, answers: [128] })
  return first.code === 0 ? first.stdout.trim() : git(checkout, args, { input, env: FALLBACK_IDENTITY })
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

const DIFF = ['diff-tree', '-r', '--no-renames', '--no-ext-diff', '--no-textconv']

export async function changedPaths(checkout: Checkout, from: string, to: string): Promise<string[]> {
  return splitNul(await git(checkout, [...DIFF, '-z', '--name-only', from, to]))
}

export async function changedFiles(checkout: Checkout, from: string, to: string): Promise<ChangedFile[]> {
  return splitNul(await git(checkout, [...DIFF, '-z', '--numstat', from, to])).map((row) => {
    const [added, removed, ...path] = row.split('\t')
    // A binary file has dashes for its counts.
    return { path: path.join('\t'), added: Number(added) || 0, removed: Number(removed) || 0 }
  })
}

export function patchOf(checkout: Checkout, commit: string): Promise<string> {
  return git(checkout, [...DIFF, '--patch', '--no-commit-id', commit])
}

/** Empty when the tree has no such file. */
export function fileIn(checkout: Checkout, tree: string, path: string): Promise<string> {
  return git(checkout, ['cat-file', 'blob', `${tree}:${path}`], { answers: [128] })
}
