import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { readBranch } from './branches.ts'
import { commitOfIdleRef } from './loose-refs.ts'
import { openRepository } from './repository.ts'

test('a branch is read from its file only while git would say no more about it', async () => {
  const [root, linked] = [scratchFolder(), scratchFolder()]
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8' }).trim()
  git('init', '-qb', 'main')
  git('commit', '-qm', 'Start', '--allow-empty')
  git('branch', 'run')
  git('worktree', 'add', '-q', '--detach', linked)
  const [commit, repository] = [git('rev-parse', 'run'), await openRepository(linked)]
  const quick = (name) => commitOfIdleRef(repository, `refs/heads/${name}`)
  expect([quick('run'), quick('main'), quick('absent')]).toEqual([commit, undefined, undefined])

  git('-C', linked, 'switch', '-q', 'run')
  expect(await readBranch(repository, 'run')).toEqual({ name: 'run', commit, checkedOutIn: repository.root })
  git('-C', linked, 'switch', '-q', '--detach')
  git('pack-refs', '--all')
  expect([quick('run'), (await readBranch(repository, 'run')).commit]).toEqual([undefined, commit])
})
