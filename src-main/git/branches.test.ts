import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startNode } from '../../e2e/support/command.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { advanceBranch, setRef } from './branches.ts'

/** `main` is checked out, and `ahead` is a commit on top of it that adds two files. */
function newRepository() {
  const root = scratchFolder()
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgSign=false']
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8' }).trim()
  git('init', '--quiet', '--initial-branch', 'main')
  git('commit', '--allow-empty', '--message', 'Start')
  for (const file of ['a.txt', 'b.txt']) fs.writeFileSync(path.join(root, file), file)
  git('add', '.')
  git('commit', '--message', 'Ahead')
  const ahead = git('rev-parse', 'HEAD')
  git('reset', '--hard', 'HEAD~')
  return { root, gitDir: path.join(root, '.git'), git, ahead, start: git('rev-parse', 'HEAD') }
}

test("killing the engine's process group does not leave the user's checkout half updated", async () => {
  const { root, gitDir, git, ahead, start } = newRepository()
  fs.writeFileSync(path.join(gitDir, 'info/attributes'), 'b.txt filter=held\n')
  git('config', 'filter.held.smudge', 'touch .git/held; while test -f .git/held; do sleep 0.02; done; cat')
  const args = JSON.stringify([{ root, gitDir }, { name: 'main', commit: start, checkedOutIn: root }, ahead])
  const module = JSON.stringify(import.meta.resolve('./branches.ts'))
  const script = `import(${module}).then((branches) => branches.advanceBranch(...${args}))`
  const engine = startNode(['--eval', script], { cwd: root, env: process.env })
  onTestFinished(async () => void (await engine.kill()))

  await expect.poll(() => fs.existsSync(path.join(gitDir, 'held'))).toBe(true)
  await engine.kill()
  fs.rmSync(path.join(gitDir, 'held'))

  await expect.poll(() => git('rev-parse', 'main')).toBe(ahead)
  expect(git('status', '--porcelain')).toBe('')
  await expect.poll(() => fs.globSync('**/*.lock', { cwd: gitDir })).toEqual([])
})

test("a lock that a dead git left is cleared from our own refs, and never from the user's", async () => {
  const { git, ahead, start, ...checkout } = newRepository()
  const refs = ['refs/control-room/r-a1', 'refs/heads/dsh-run/r', 'refs/heads/theirs']
  for (const ref of refs) {
    git('update-ref', ref, start)
    fs.writeFileSync(path.join(checkout.gitDir, `${ref}.lock`), '')
  }
  await Promise.all([
    setRef(checkout, 'refs/control-room/r-a1', ahead),
    advanceBranch(checkout, { name: 'dsh-run/r', commit: start }, ahead),
    expect(advanceBranch(checkout, { name: 'theirs', commit: start }, ahead)).rejects.toThrow('theirs.lock'),
  ])
  expect(refs.map((ref) => git('rev-parse', ref))).toEqual([ahead, ahead, start])
})
