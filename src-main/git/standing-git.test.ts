import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { newRepository } from '../../e2e/support/repository.ts'
import { changedFiles, changedPaths, commitTree } from './commits.ts'
import { dismissStandingGits, STANDING_MS } from './standing-git.ts'
import { updateRef } from './update-ref.ts'

// With this in their environment, git keeps its answers until it ends.
vi.hoisted(() => vi.stubEnv('GIT_FLUSH', '0'))

const MISSING = '1'.repeat(40)

test('a commit is the one that git would make, whatever its message', async () => {
  const { git, ahead, start, ...repository } = newRepository()
  const tree = git('rev-parse', `${ahead}^{tree}`)
  const text = '登录\n\nparent 1234\n\n# no comment'
  const commit = await commitTree(repository, tree, [start, ahead], ` ${text}\0\n\n`)
  const describe = (id: string) => git('log', '-1', '--format=%T %P %an %ae %cn %ce %B', id)
  expect(describe(commit)).toBe(describe(git('commit-tree', '-p', start, '-p', ahead, '-m', text, tree)))
  expect(Math.abs(Number(git('log', '-1', '--format=%at', commit)) - Date.now() / 1000)).toBeLessThan(60)
  expect(git('fsck', '--strict', '--no-dangling', '--no-progress')).toBe('')
  expect(fs.globSync('control-room-*', { cwd: repository.gitDir })).toEqual([])
})

test('requests made together each get their own answer, and one that is refused spoils no other', async () => {
  const { git, ahead, start, ...repository } = newRepository()
  const outcomes = await Promise.allSettled([
    changedPaths(repository, start, ahead),
    changedPaths(repository, MISSING, ahead),
    changedPaths(repository, start, MISSING),
    changedPaths(repository, ahead, ahead),
    updateRef(repository, 'refs/heads/main', ahead, ahead),
    updateRef(repository, 'refs/heads/main', ahead, ''),
    updateRef(repository, 'refs/heads/new', ahead, ''),
  ])
  expect(outcomes.map(({ status, value }) => (status === 'rejected' ? 'refused' : value))).toEqual([
    ['a.txt', 'b.txt'],
    'refused',
    'refused',
    [],
    'refused',
    'refused',
    undefined,
  ])
  expect(git('rev-parse', 'main', 'new').split('\n')).toEqual([start, ahead])
})

test('it sees what the user does meanwhile: a commit, a repack, a moved ref', async () => {
  const { git, ahead, start, ...repository } = newRepository()
  await Promise.all([changedFiles(repository, start, ahead), updateRef(repository, 'refs/heads/work', start)])
  fs.writeFileSync(`${repository.root}/名字 with space.txt`, 'one\ntwo\n')
  git('add', '.')
  git('commit', '--message', 'Theirs')
  git('branch', '--force', 'work')
  git('gc', '--quiet')
  const theirs = git('rev-parse', 'HEAD')
  expect(await changedFiles(repository, start, theirs)).toEqual([{ path: '名字 with space.txt', added: 2, removed: 0 }])
  await expect(updateRef(repository, 'refs/heads/work', ahead, start)).rejects.toThrow(theirs)
})

test('one that was dismissed is started again, on the settings of then', async () => {
  const { git, ahead, start, ...repository } = newRepository()
  await updateRef(repository, 'refs/kept/a', start)
  git('config', 'core.logAllRefUpdates', 'always')
  await dismissStandingGits()
  await updateRef(repository, 'refs/kept/a', ahead)
  expect(git('reflog', '--format=%H', 'refs/kept/a')).toBe(ahead)
})

test('a new name in the settings is used once git has been started again', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const { git, start, ...repository } = newRepository()
  const author = async () =>
    git('log', '-1', '--format=%an', await commitTree(repository, git('rev-parse', 'HEAD^{tree}'), [start], 'Work'))
  expect(await author()).toBe('李 Test')
  git('config', 'user.name', 'Renamed')
  await vi.advanceTimersByTimeAsync(STANDING_MS)
  expect(await author()).toBe('Renamed')
})
