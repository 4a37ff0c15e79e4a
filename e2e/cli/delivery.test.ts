import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sharedWorld, task } from '../support/project.ts'
import { bash, submit, writeAndSubmit } from '../support/script.ts'

const newProject = sharedWorld()
const rewriteReadme = () => [bash('echo theirs > README.md'), submit()]

describe('a start', () => {
  test('with uncommitted changes needs a choice, even under --approve', async () => {
    const project = newProject(writeAndSubmit)
    project.put('README.md', 'mine\n')
    const staged = await project.run([task('a')], {}, 3)
    expect(staged).toMatchObject({
      state: 'staged',
      gates: [{ kind: 'plan', reason: expect.stringContaining('README.md') }],
    })
    expect(project.world.model.calls).toEqual([])

    await project.cli(0, 'approve', staged.gates[0].id)
    await project.cli(0, 'resume')
    await project.cli(0, 'deliver', staged.id)
    expect([project.read('README.md'), project.read('a.txt')]).toEqual(['mine\n', 'ok\n'])
  })

  test('is not approved over changes made since the person looked', async () => {
    const project = newProject(writeAndSubmit)
    const { gates } = await project.report(project.start([task('a')], {}, []))
    project.put('README.md', 'mine\n')
    expect((await project.world.cli('approve', gates[0].id)).code).toBe(3)
    project.commit('README.md', 'mine\n')
    expect((await project.cli(0, 'approve', gates[0].id)).head).toBe(project.git('rev-parse', 'HEAD'))
  })

  test.for([
    ['a detached HEAD', (project) => project.git('checkout', '--detach'), /detached HEAD.*git switch/],
    ['an empty repository', (project) => project.git('update-ref', '-d', 'HEAD'), /empty repository.*first commit/],
    [
      'no repository',
      (project) => fs.rmSync(`${project.folder}/.git`, { recursive: true }),
      /not a git repository.*git init/,
    ],
    ['no folder', (project) => fs.rmSync(project.folder, { recursive: true }), /no folder/],
  ])('from %s is refused with the way out', async ([, spoil, cause]) => {
    const project = newProject(writeAndSubmit)
    const before = await project.cli(0, 'list')
    spoil(project)
    expect(await project.start([task('a')])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    })
    expect(await project.cli(0, 'list')).toEqual(before)
  })

  test('without git says how to get it', async () => {
    const project = newProject(writeAndSubmit)
    const { PATH } = project.world.env
    project.world.env.PATH = ''
    const command = project.start([task('a')])
    project.world.env.PATH = PATH
    expect(await command).toMatchObject({ code: 1, stderr: expect.stringMatching(/git was not found.*Install/) })
  })
})

describe('a delivery', () => {
  test('merges a branch that has moved, and checks the merge first', async () => {
    const project = newProject(writeAndSubmit)
    const { id } = await project.run([task('a', { verify: 'test -f a.txt' })])
    project.commit('mine.txt', 'mine\n')
    const mine = project.git('rev-parse', 'HEAD')

    const report = await project.cli(0, 'deliver', id)
    expect(report.finalChecks.at(-1)).toMatchObject({ exitCode: 0, commit: project.git('rev-parse', 'main') })
    expect([project.git('rev-parse', 'main^'), project.git('status', '--porcelain')]).toEqual([mine, ''])
    expect((await project.cli(0, 'deliver', id)).state).toBe('delivered')
  })

  test('stops when the merge fails a check', async () => {
    const project = newProject(writeAndSubmit)
    const { id } = await project.run([task('a', { verify: 'test ! -f mine.txt' })])
    project.commit('mine.txt', 'mine\n')
    expect((await project.cli(3, 'deliver', id)).gates).toMatchObject([{ kind: 'final-check' }])
    expect(project.filesOn('main')).toEqual(['README.md', 'mine.txt'])
  })

  test('that conflicts changes nothing, and its advice works', async () => {
    const project = newProject(rewriteReadme)
    const { id, branch } = await project.run([task('a')])
    project.commit('README.md', 'mine\n')
    const before = project.git('rev-parse', 'main', branch)

    const { gates } = await project.cli(3, 'deliver', id)
    expect(gates[0].reason).toContain(`README.md. Nothing was changed. On main, run “git merge ${branch}”`)
    expect([project.git('rev-parse', 'main', branch), project.git('status', '--porcelain')]).toEqual([before, ''])
    project.git('merge', '--strategy-option=theirs', branch)
    expect((await project.cli(0, 'deliver', id)).state).toBe('delivered')
  })

  test.for([
    ['modified', 'README.md', ''],
    ['untracked', 'a.txt', ''],
    ['ignored', 'a.txt', 'a.txt\n'],
  ])('never overwrites a file of the user that is %s', async ([, file, excludes]) => {
    const project = newProject(() => [bash('echo theirs | tee README.md > a.txt'), submit()])
    const { id } = await project.run([task('a')])
    project.git('config', 'merge.autoStash', 'true')
    project.put('.git/info/exclude', excludes)
    project.put(file, 'mine\n')

    expect((await project.cli(3, 'deliver', id)).gates[0].reason).toContain(`uncommitted work in ${file}`)
    expect([project.read(file), project.git('rev-list', '--count', 'main')]).toEqual(['mine\n', '1'])
  })

  test('goes to the branch that the run started from, wherever the user is now', async () => {
    const project = newProject(writeAndSubmit)
    const { gates } = await project.run([task('a')])
    project.git('switch', '--create', 'elsewhere')
    await project.cli(0, 'approve', gates[0].id)
    expect([project.filesOn('main'), project.filesOn('HEAD')]).toEqual([['README.md', 'a.txt'], ['README.md']])
  })

  test('does not bring back a commit that the user has amended away, and its advice works', async () => {
    const project = newProject(writeAndSubmit)
    project.commit('oops.txt', 'oops\n')
    const { id } = await project.run([task('a')])
    project.git('reset', '--hard', 'HEAD^')

    const [, advice] = /“git (rebase [^”]+)”/.exec((await project.cli(3, 'deliver', id)).gates[0].reason)
    project.git(...advice.split(' '))
    project.git('switch', 'main')
    await project.cli(0, 'deliver', id)
    expect(project.filesOn('main')).toEqual(['README.md', 'a.txt'])
  })
})
