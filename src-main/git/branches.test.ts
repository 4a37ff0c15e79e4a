import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startNode } from '../../e2e/support/command.ts'
import { newRepository } from '../../e2e/support/repository.ts'
import { advanceBranch } from './branches.ts'
import { updateRef } from './update-ref.ts'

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
  const [saved, branch, theirs] = ['control-room/r-a1', 'heads/dsh-run/r', 'heads/theirs'].map((name) => {
    const repository = newRepository()
    repository.git('update-ref', `refs/${name}`, repository.start)
    fs.writeFileSync(path.join(repository.gitDir, `refs/${name}.lock`), '')
    return { ...repository, hasMoved: () => repository.git('rev-parse', `refs/${name}`) === repository.ahead }
  })
  await Promise.all([
    updateRef(saved, 'refs/control-room/r-a1', saved.ahead),
    advanceBranch(branch, { name: 'dsh-run/r', commit: branch.start }, branch.ahead),
    expect(advanceBranch(theirs, { name: 'theirs', commit: theirs.start }, theirs.ahead)).rejects.toThrow(
      'theirs.lock',
    ),
  ])
  expect([saved, branch, theirs].map(({ hasMoved }) => hasMoved())).toEqual([true, true, false])
})
