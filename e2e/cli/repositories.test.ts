// Repositories as people really have them.
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Project, sharedWorld, task } from '../support/project.ts'
import { bash, call, submit, write, writeAndSubmit } from '../support/script.ts'

const newProject = sharedWorld()

test("a lane has a submodule's files, and a change to them is refused", async () => {
  const project = newProject(({ step }) =>
    step === 0
      ? [bash('cp vendor/lib.txt a.txt; touch vendor/new.txt'), submit()]
      : [call('task_restore', { paths: ['vendor/new.txt'] }), submit()],
  )
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    project.world.createRepository('library', { 'lib.txt': 'lib\n' }),
    'vendor',
  )
  project.git('commit', '--message', 'Add the library')
  const report = await project.run([task('a', { verify: 'test -f vendor/lib.txt && test ! -f vendor/new.txt' })])

  expect(project.lastSeenBy('a')).toContain('vendor/ is a submodule')
  expect([project.show(report.branch, 'a.txt'), project.git('status', '--porcelain')]).toEqual(['lib', ''])
})

test('line endings that git would convert are no change of the member', async () => {
  const project = newProject(writeAndSubmit, { 'old.bat': 'a\r\nb\r\n' })
  project.commit('.gitattributes', '*.bat text\n')
  for (const key of ['core.autocrlf', 'core.safecrlf']) project.git('config', key, 'true')
  const report = await project.report(
    project.start([task('a', { inScope: 'a.txt' })], {}, ['--approve', '--from-last-commit']),
  )
  expect(project.git('diff', '--name-only', 'main', report.branch)).toBe('a.txt')
})

test('a tracked file with a secret name may be changed only where the scope names it', async () => {
  const project = newProject(({ task: id }) => [bash(`echo ${id} >> .env.development`), submit()], {
    '.env.development': 'PORT=1\n',
  })
  const report = await project.run([task('a', { inScope: '.env.development' }), task('b', { dependsOn: 'a' })], {}, 3)
  expect(report.tasks.map(({ state }) => state)).toEqual(['completed', 'blocked'])
})

test('a member is told when all that it made is ignored, or has a name that cannot be carried', async () => {
  const steps = [[write('src/lib/util.js')], [bash("touch src/$'\\xff'")], [bash('rm src/?; mv src/lib/util.js src/')]]
  const project = newProject(({ step }) => [...steps[step], submit()], { '.gitignore': 'lib/\n' })
  const report = await project.run([task('a', { inScope: ['src', 'src/lib/util.js'] })])
  expect(project.lastSeenBy('a')).toMatch(/src\/lib\/ is ignored by git[\s\S]*not UTF-8/)
  expect(project.filesOn(report.branch)).toContain('src/util.js')
})

test('a waived check is asked about again once other work has landed after it', async () => {
  const project = newProject(writeAndSubmit)
  const refused = await project.run([task('a', { verify: 'false' }), task('b', { dependsOn: 'a' })], {}, 3)
  await project.cli(0, 'approve', refused.gates[0].id, '--answer', 'waive')
  expect((await project.cli(3, 'resume')).gates).toMatchObject([{ kind: 'final-check' }])
})

test('an empty folder that a member made does not help a check', async () => {
  const project = newProject(() => [bash('mkdir data; touch a.txt'), submit()])
  await project.run([task('a', { verify: 'test -d data' })], { prepare: 'touch installed' }, 3)
  expect(project.lastSeenBy('a')).toContain('`test -d data` exited with 1')
})

test('a folder in which nothing is tracked is not taken for the repository above it', async () => {
  const project = newProject(writeAndSubmit)
  fs.mkdirSync(`${project.folder}/new`)
  expect(await new Project(project.world, `${project.folder}/new`).start([task('a')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a git repository'),
  })
})

test('a run outlives the linked worktree that it started in, and a branch called dsh-run', async () => {
  const project = newProject(writeAndSubmit)
  project.git('worktree', 'add', '-b', 'dsh-run', `${project.folder}-linked`)
  const { id } = await new Project(project.world, `${project.folder}-linked`).run([task('a')])
  project.git('worktree', 'remove', `${project.folder}-linked`)
  await project.cli(0, 'deliver', id)
  expect(project.filesOn('dsh-run')).toContain('a.txt')
})

test("a run's branch that was moved off its work is not delivered as if it held it", async () => {
  const project = newProject(writeAndSubmit)
  const { id, branch, head } = await project.run([task('a')])
  project.git('branch', '--force', branch, 'main')
  expect((await project.cli(3, 'deliver', id)).gates[0].reason).toContain(`git branch -f ${branch} ${head}`)
})
