import fs from 'node:fs'
import { expect, test } from 'vitest'
import { build, sharedWorld, task } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { bash, call, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()
const inTurn =
  (...replies) =>
  ({ step }) =>
    replies[Math.min(step, replies.length - 1)]

test('a false claim goes back with the output, and only the mended commit lands', async () => {
  const project = newProject(inTurn([bash('echo bad > v.txt'), submit()], [bash('echo good > v.txt'), submit()]))
  const report = await project.run([
    build('a', ['v.txt'], ['grep -q good v.txt || { echo wrong-$((6*7)) >&2; exit 7; }']),
  ])

  expect(project.lastSeenBy('a')).toMatch(/exited with 7:\nwrong-42/)
  expect(report.tasks[0].checks.map(({ exitCode }) => exitCode)).toEqual([7, 0])
  expect(report.tasks[0].checks[1].commit).toBe(project.git('rev-parse', report.branch))
  expect(project.git('rev-list', '--count', report.branch)).toBe('2')
})

test('three refusals open a gate, and nothing has landed', async () => {
  const project = newProject(writeAndSubmit)
  const report = await project.run([task('a', { verify: 'false' })], {}, 3)
  expect(report).toMatchObject({ state: 'waiting', gates: [{ kind: 'refusals', task: 'a' }] })
  expect(project.world.model.calls).toHaveLength(3)
  expect(project.filesOn(report.branch)).toEqual(['README.md'])
})

test('writes outside the scope are vetoed, by any route, and the audit catches the shell', async () => {
  const project = newProject(
    inTurn(
      [
        bash('mkdir -p src && ln -s .. src/up'),
        write('stray.txt'),
        write('src/../stray.txt'),
        write('src/up/stray.txt'),
        write('src/generated/x.txt'),
        write('src/名字 with space.txt'),
        bash('rm src/up; git rm -q keep.txt; mv keep.txt src/moved.txt; git init -q src/nested; touch junk.txt'),
        submit(),
      ],
      [call('task_restore', { paths: ['keep.txt', './junk.txt', 'src/nested', 'src/moved.txt', '../..'] }), submit()],
    ),
    { 'keep.txt': 'original\n' },
  )
  const report = await project.run([task('a', { inScope: '.\\src\\', outOfScope: 'src/generated' })])

  const seen = project.lastSeenBy('a')
  expect(seen.match(/Nothing was written/g)).toHaveLength(4)
  expect(seen).toMatch(/keep\.txt is outside[\s\S]*junk\.txt is outside[\s\S]*src\/nested\/ is a submodule, or a git/)
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'keep.txt', 'src/名字 with space.txt'])
})

test('a secret file never enters the repository, while its example and a lockfile do', async () => {
  const project = newProject(
    inTurn(
      [
        bash('echo KEY=hunter2 > .env; echo KEY= > .env.example; echo {} | tee package.json > package-lock.json'),
        submit(),
      ],
      [bash('rm .env'), submit()],
    ),
  )
  const report = await project.run([task('a', { inScope: ['.env*', 'package.json'] })])

  expect(project.lastSeenBy('a')).toContain('.env is a secret file')
  expect(project.filesOn(report.branch)).toEqual(['.env.example', 'README.md', 'package-lock.json', 'package.json'])
  expect(project.git('cat-file', '--batch-all-objects', '--batch')).not.toContain('hunter2')
})

test("a rewritten .git file and the repository's hooks do not redirect or run in our git", async () => {
  const project = newProject(() => [bash('echo "gitdir: /nowhere" > .git; echo ok > a.txt'), submit()])
  for (const hook of ['post-checkout', 'pre-commit', 'reference-transaction']) {
    project.put(`.git/hooks/${hook}`, `#!/bin/sh\ntouch '${project.folder}/hooked'\nexit 1\n`)
  }
  project.git('-c', 'alias.x=!chmod +x .git/hooks/*', 'x')
  const report = await project.run([task('a', { verify: 'git status' })])
  expect([project.filesOn(report.branch), project.git('status', '--porcelain')]).toEqual([['README.md', 'a.txt'], ''])
})

test('members that all change one file resolve their conflicts in turn, once each', async () => {
  const ids = ['a', 'b', 'c', 'd', 'e']
  const project = newProject(
    async ({ task: id }) => {
      await until(() => project.world.model.calls.length >= ids.length, 'every member')
      return [bash(`sed -e '/^[<=>]/d' -e '/^${id}$/d' log > new; echo ${id} >> new; mv new log`), submit()]
    },
    { log: 'start\n' },
  )
  const report = await project.run(
    ids.map((id) => task(id)),
    { members: ids.map((name) => ({ name })) },
  )
  expect(project.show(report.branch, 'log').split('\n').toSorted()).toEqual([...ids, 'start'])
  expect(project.world.model.calls).toHaveLength(2 * ids.length - 1)
})

test('a conflict is handed back without blame, and its markers cannot land', async () => {
  const project = newProject(
    async ({ task: id, step }) => {
      await until(() => project.world.model.calls.length >= 2, 'both members')
      const edits = [
        `echo ${id} >> log.md`,
        'true',
        `sed -i '/^[<>]\\{7\\}/d' log.md`,
        `sed -i '3,$ {/^=======/d}' log.md`,
      ]
      return [bash(edits[step]), submit()]
    },
    { 'log.md': 'Changes\n=======\n' },
  )
  const report = await project.run([task('a'), task('b')])

  expect(project.world.model.calls.at(-1).text.match(/log\.md still has conflict markers/g)).toHaveLength(2)
  expect(project.show(report.branch, 'log.md').split('\n').toSorted()).toEqual(['=======', 'Changes', 'a', 'b'])
})

test('checks run on the merged commit, so two changes that only fail together do not both land', async () => {
  const project = newProject(async ({ task: id, step }) => {
    await until(() => project.world.model.calls.length >= 2, 'both members')
    return step === 0 ? [write(`${id}.flag`), submit()] : [bash(`mv ${id}.flag ${id}.txt`), submit()]
  })
  const verify = 'test $(ls *.flag | wc -l) = 1'
  const report = await project.run([task('a', { verify }), task('b', { verify })])
  expect(
    report.tasks.flatMap(({ checks }) => checks.map(({ exitCode }) => exitCode)).toSorted((a, b) => a - b),
  ).toEqual([0, 0, 1])
  expect(project.filesOn(report.branch).filter((file) => file.endsWith('.flag'))).toHaveLength(1)
})

test('tasks whose scopes overlap never run together', async () => {
  const project = newProject(({ task: id }) => [write(`src/lib/${id}.txt`), submit()])
  project.world.model.latencyMs = 200
  await project.run([task('a', { inScope: 'src/**' }), task('b', { inScope: 'src/lib' })])
  const [first, second] = project.world.model.calls
  expect(second.at).toBeGreaterThan(first.answeredAt)
})

test('what a check leaves behind neither lands nor counts against the member, and its output is bounded', async () => {
  const project = newProject(inTurn([write('a.txt'), submit()], [write('b.txt'), submit()]))
  const verify = 'touch report.xml; echo x >> README.md; yes noise | head -c 20000000; echo the-end; test -f b.txt'
  const report = await project.run([build('a', ['*.txt'], [verify, 'git diff --exit-code'])])

  expect(project.lastSeenBy('a')).toMatch(/noise\n\w*the-end/)
  expect(project.world.model.calls.at(-1).bytes).toBeLessThan(25_000)
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'a.txt', 'b.txt'])
})

test('prepare runs once for a warm lane and again when a manifest changes, and what it makes never lands', async () => {
  const project = newProject(
    ({ task: id }) => [bash(id === 'c' ? 'echo 2 > package.json' : `cp deps/installed ${id}.txt`), submit()],
    {
      'package.json': '1\n',
    },
  )
  const tasks = [
    task('a', { inScope: 'a.txt' }),
    task('b', { dependsOn: 'a' }),
    task('c', { dependsOn: 'b', verify: 'grep 2 deps/installed' }),
  ]
  const report = await project.run(tasks, { prepare: 'mkdir -p deps; (cat package.json; date +%N) > deps/installed' })

  expect(project.show(report.branch, 'b.txt')).toBe(project.show(report.branch, 'a.txt'))
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'a.txt', 'b.txt', 'package.json'])
})

test("a failing prepare command opens a gate before any model call, and the person's note reaches the member", async () => {
  const project = newProject(writeAndSubmit)
  const mended = `${scratchFolder()}/mended`
  const { gates } = await project.run([task('a')], { prepare: `echo no-$((6*7)); test -f ${mended} || exit 9` }, 3)
  expect(gates).toMatchObject([
    { kind: 'prepare', reason: expect.stringContaining('exited with 9'), evidence: expect.stringContaining('no-42') },
  ])
  expect(project.world.model.calls).toEqual([])

  fs.writeFileSync(mended, '')
  await project.cli(0, 'approve', gates[0].id, '--note', 'Use the mirror')
  await project.cli(0, 'resume')
  expect(project.lastSeenBy('a')).toContain('Use the mirror')
})

test("a check that passes only thanks to a member's ignored file does not make the run ready", async () => {
  const project = newProject(
    ({ task: id }) => [bash(id === 'a' ? 'touch local.cfg' : 'echo > .gitignore; touch local.cfg'), submit()],
    {
      '.gitignore': 'local.cfg\n',
    },
  )
  const { gates } = await project.run([task('a', { verify: 'test -f local.cfg' })], {}, 3)
  expect(gates).toMatchObject([{ kind: 'final-check', answers: ['repair', 'rerun', 'waive', 'discard'] }])

  await project.cli(0, 'approve', gates[0].id)
  const report = await project.cli(0, 'resume')
  expect(report.tasks.at(-1).id).toBe('final-repair-1')
  expect(project.filesOn(report.branch)).toContain('local.cfg')
})

test('a slow final check that fails beside others counts once, and is passed when it has been repaired', async () => {
  const steps = { a: 'touch a.txt', b: 'touch b.txt; rm a.txt', 'final-repair-1': 'touch a.txt' }
  const project = newProject(({ task: id }) => [bash(steps[id]), submit()])
  // Slow enough to be given a lane each.
  const [a, b] = ['a', 'b'].map((id) => `sleep 0.55; test -f ${id}.txt`)
  const waiting = await project.run([task('a', { verify: a }), task('b', { dependsOn: 'a', verify: b })], {}, 3)
  expect(waiting.finalChecks.filter(({ exitCode }) => exitCode !== 0)).toMatchObject([{ command: a }])

  await project.cli(0, 'approve', waiting.gates[0].id)
  expect((await project.cli(0, 'resume')).state).toBe('ready')
})

test("a later task that breaks an earlier one's check stops the run, until a person waives it", async () => {
  const project = newProject(({ task: id }) => [bash(id === 'a' ? 'touch a.txt' : 'rm a.txt'), submit()])
  const waiting = await project.run([task('a', { verify: 'test -f a.txt' }), task('b', { dependsOn: 'a' })], {}, 3)
  expect((await project.world.cli('deliver', waiting.id)).code).toBe(3)

  await project.cli(0, 'approve', waiting.gates[0].id, '--answer', 'waive')
  expect(await project.cli(0, 'resume')).toMatchObject({ state: 'ready', waivedCommits: [waiting.head] })
})

test('checks run side by side, and a hand-in behind one that fails is checked again without it, and not blamed', async () => {
  const meeting = scratchFolder()
  const project = newProject(async ({ task: id, step }) => {
    if (id === 'b') await until(() => fs.existsSync(`${meeting}/a`), 'the first check')
    return [bash(id === 'a' && step === 0 ? 'touch broken' : `rm -f broken; touch ${id}.txt`), submit()]
  })
  // Neither check ends before both have begun.
  const verify = (id) => `touch ${meeting}/${id}; until test -f ${meeting}/b; do sleep 0.05; done; test ! -f broken`
  const report = await project.run([task('a', { verify: verify('a') }), task('b', { verify: verify('b') })])

  expect(project.filesOn(report.branch)).toEqual(['README.md', 'a.txt', 'b.txt'])
  expect([
    project.world.callsAbout('b').length,
    report.tasks[1].checks.filter(({ exitCode }) => exitCode !== 0),
  ]).toEqual([1, []])
  expect(project.git('log', '--format=%H', report.branch, '--', 'broken')).toBe('')
})

test('a check of several lines fails when any of them does', async () => {
  const project = newProject(writeAndSubmit)
  expect((await project.run([task('a', { verify: 'test -f missing.txt\ntrue' })], {}, 3)).gates).toMatchObject([
    { kind: 'refusals' },
  ])
})

test('a lane is prepared while the task before it runs, and a guess that was not needed leaves no session', async () => {
  const log = `${scratchFolder()}/prepared`
  const prepared = () => fs.readFileSync(log, 'utf8').trim().split('\n')
  const project = newProject(async ({ task: id }) => {
    if (id === 'a') await until(() => prepared().length === 2, 'a second lane')
    return [write(`${id}.txt`), submit()]
  })
  const sessions = () => fs.globSync('sessions/*/*', { cwd: project.world.dshHome }).length
  const before = sessions()
  const tasks = [task('a'), ...['b', 'c', 'd'].map((id) => task(id, { dependsOn: 'a' }))]
  await project.run(tasks, { prepare: `pwd >> ${log}` })

  expect(new Set(prepared()).size).toBe(2)
  expect(prepared()).toHaveLength(2)
  expect(sessions() - before).toBe(tasks.length)
  const prefixes = project.world.model.calls.map(({ text }) => text.slice(0, text.search(/^Task /m)))
  expect(prefixes.join()).not.toMatch(/lane-\d/)
})

test('a pass on a tree is reused for another commit of it, and a failure is not', async () => {
  const folder = scratchFolder()
  const project = newProject(({ step }) => [write('a.txt'), submit({ summary: `Try ${step}` })])
  // The first time, it fails by chance.
  const verify = `test -f a.txt || exit 0; echo >> ${folder}/runs; test $(wc -l < ${folder}/runs) -gt 1`
  const waiting = await project.run([task('a', { verify, needsAcceptance: true })], {}, 3)
  await project.cli(0, 'reject', waiting.gates[0].id, '--note', 'Say more')
  const report = await project.cli(3, 'resume')

  const { checks } = report.tasks[0]
  expect(checks.map(({ exitCode }) => exitCode)).toEqual([1, 0, 0])
  expect(new Set(checks.map(({ commit }) => commit)).size).toBe(3)
  expect(fs.readFileSync(`${folder}/runs`, 'utf8')).toBe('\n\n')
})
