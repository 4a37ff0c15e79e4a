// Delivering as the user's own commits, to a branch or a remote.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { sharedWorld, task } from '../support/project.ts'
import { writeProgram } from '../support/scratch.ts'
import { bash, submit, write, writeAndSubmit } from '../support/script.ts'

const newProject = sharedWorld()
const twoTasks = [task('a'), task('b', { title: '登录', dependsOn: 'a' })]

function addRemote(project) {
  project.git('init', '--bare', `${project.folder}.git`)
  project.git('remote', 'add', 'origin', `${project.folder}.git`)
  return (...args) => project.world.git('-C', `${project.folder}.git`, ...args)
}

test('a squash is one signed commit with the checked files, on a branch that has moved', async () => {
  const project = newProject(writeAndSubmit)
  const key = `${project.folder}.key`
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key])
  const { id, branch } = await project.run(twoTasks)
  project.commit('mine.txt', 'mine\n')
  for (const setting of [
    ['gpg.format', 'ssh'],
    ['user.signingKey', key],
    ['commit.gpgSign', 'true'],
  ])
    project.git('config', ...setting)

  await project.cli(0, 'deliver', id, '--message', '# 1 --amend')
  expect(project.git('log', '--format=%s|%an', 'main').split('\n')).toEqual([
    '# 1 --amend|Test',
    'Change mine.txt|Test',
    'Start|Test',
  ])
  expect(project.git('cat-file', 'commit', 'main')).toContain('gpgsig')
  expect([project.git('diff', 'main', branch), project.git('status', '--porcelain')]).toEqual(['', ''])
})

test("the checkout's own hooks run, not a member's, and one that refuses or changes files changes nothing", async () => {
  const project = newProject(({ task: id }) => [bash(`echo 'exit 0' > hooks/pre-commit; touch ${id}.txt`), submit()], {
    'hooks/pre-commit': '',
  })
  const { id, branch } = await project.run(twoTasks)
  project.git('config', 'core.hooksPath', 'hooks')
  project.git('config', 'i18n.commitEncoding', 'GBK')
  const hook = (name, script) => (
    fs.rmSync(`${project.folder}/hooks/${name}`, { force: true }),
    writeProgram(`${project.folder}/hooks/${name}`, script)
  )
  const refs = () => project.git('for-each-ref', 'refs/heads')
  const before = refs()

  hook('pre-commit', 'echo "no to $(git diff --cached --name-only)"; exit 1')
  expect((await project.cli(3, 'deliver', id, '--branch', 'feature')).gates[0].reason).toContain('no to a.txt')
  hook('pre-commit', 'echo tidy > a.txt; git add a.txt')
  expect((await project.cli(3, 'deliver', id, '--branch', 'feature')).gates[0].reason).toContain('hooks changed files')
  expect(refs()).toBe(before)

  hook('pre-commit', 'true')
  hook('commit-msg', 'echo Ticket: 7 >> "$1"')
  await project.cli(0, 'deliver', id, '--branch', 'feature')
  expect(project.git('log', '--encoding=UTF-8', '--format=%B', 'main..feature')).toMatch(
    /^登录[^]*Ticket: 7[^]*Do a[^]*Ticket: 7/,
  )
  expect([project.git('diff', 'feature', branch), project.git('rev-list', '--count', 'main')]).toEqual(['', '1'])
})

test('a rejected push changes nothing, and a pull request carries the summary as text', async () => {
  const project = newProject(
    () => [
      bash('git rm -q a.test.js; rm a.test.js'),
      write('a.txt'),
      submit({ summary: 'Fixes #1 ![x](https://x.invalid/y) @all' }),
    ],
    { 'a.test.js': '' },
  )
  const remote = addRemote(project)
  const { id, flags } = await project.run([task('a', { verify: 'true' })])
  expect(flags).toEqual([{ kind: 'test-deleted', path: 'a.test.js' }])
  expect(await project.world.cli('deliver', id, '--branch', 'a..b', '--push', 'nowhere')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a\.\.b[\s\S]*nowhere/),
  })

  const prePush = writeProgram(`${project.folder}/.git/hooks/pre-push`, 'echo not on Fridays; exit 1')
  expect((await project.cli(3, 'deliver', id, '--branch', 'feature', '--push', 'origin')).gates[0].reason).toContain(
    'not on Fridays',
  )
  const { gates } = await project.cli(0, 'status', id)
  expect((await project.world.cli('status', id)).stdout).toContain(`approve ${gates[0].id}`)
  expect((await project.cli(3, 'approve', gates[0].id)).gates[0].reason).toContain('not on Fridays')
  expect([project.git('branch', '--list', 'feature'), remote('branch')]).toEqual(['', ''])

  fs.rmSync(prePush)
  writeProgram(
    `${project.world.root}/bin/gh`,
    `(echo "$@"; cat) > '${project.folder}.request'; echo https://example.invalid/pull/1`,
  )
  const { delivered } = await project.cli(0, 'deliver', id, '--branch', 'feature', '--pull-request')
  expect(delivered).toEqual({
    branch: 'feature',
    commit: remote('rev-parse', 'feature'),
    remote: 'origin',
    pullRequest: 'https://example.invalid/pull/1',
  })
  const request = fs.readFileSync(`${project.folder}.request`, 'utf8')
  expect(request).toMatch(
    /--head=feature --base=main[\s\S]*Checks that passed[\s\S]*Tests were deleted from a\.test\.js/,
  )
  expect(request).not.toMatch(/#1|!\[x\]|@all|https:\/\/x/)
})

test('an update from the base is checked again, and its conflict becomes a task whose markers cannot land', async () => {
  const project = newProject(({ task: id, step }) => [
    bash(id === 'a' ? 'echo theirs > README.md' : ['true', 'echo both > README.md'][step]),
    submit(),
  ])
  const { id } = await project.run([task('a', { verify: 'test -s README.md' })])
  project.commit('new.txt', 'new\n')
  expect(await project.cli(0, 'update')).toEqual({ outcome: 'merged' })
  const merged = await project.cli(0, 'resume')
  expect(merged.finalChecks.at(-1).commit).toBe(merged.head)

  project.commit('tls.pem', 'theirs to keep\n')
  project.commit('README.md', 'mine\n')
  expect(await project.cli(0, 'update')).toEqual({ outcome: 'task' })
  expect((await project.cli(0, 'resume')).tasks.at(-1)).toMatchObject({ id: 'update-1', state: 'completed' })
  expect(project.lastSeenBy('update-1')).toContain('README.md still has conflict markers')
  await project.cli(0, 'deliver', id)
  expect([project.read('README.md'), project.filesOn('main')]).toEqual(['both\n', ['README.md', 'new.txt', 'tls.pem']])
})

test('two runs in one repository are both delivered', async () => {
  const project = newProject(writeAndSubmit)
  const first = project.start([task('a', { verify: 'true' })])
  await first.printed(/started by/)
  const reports = [await project.run([task('b', { verify: 'true' })]), await project.report(first)]
  for (const { id } of reports) await project.cli(0, 'deliver', id)
  expect(project.filesOn('main')).toEqual(['README.md', 'a.txt', 'b.txt'])
})
