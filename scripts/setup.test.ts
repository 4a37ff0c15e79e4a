// The real setup script and npm, on a package with one local dependency and a build that does next to nothing.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../e2e/support/scratch.ts'

const BUILD = `import fs from 'node:fs'
fs.mkdirSync('out', { recursive: true })
process.exitCode = Number(fs.existsSync('src-main/broken.ts'))`

function freshClone() {
  const root = scratchFolder()
  const write = (file: string, content: string) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), content)
  }
  const lockDependencyAt = (version: string) => {
    write('library/package.json', JSON.stringify({ name: 'library', version }))
    const packages = {
      '': { dependencies: { library: 'file:library' } },
      library: { version },
      'node_modules/library': { resolved: 'library', link: true },
    }
    write('package-lock.json', JSON.stringify({ lockfileVersion: 3, packages }))
  }
  const setUp = () =>
    spawnSync(process.execPath, ['scripts/tasks.js', 'setup'], {
      cwd: root,
      env: { PATH: process.env.PATH, HOME: root, npm_config_offline: 'true', npm_config_update_notifier: 'false' },
      encoding: 'utf8',
    })
  const stepsOfSetup = () => setUp().stderr.match(/^(Installing|Building)/gm) ?? []

  fs.cpSync('scripts', path.join(root, 'scripts'), { recursive: true })
  write('scripts/build.js', BUILD)
  write('package.json', JSON.stringify({ type: 'module', dependencies: { library: 'file:library' } }))
  write('src-main/a.ts', 'first')
  lockDependencyAt('1.0.0')
  return { write, lockDependencyAt, setUp, stepsOfSetup }
}

test('each step runs only when what it depends on has changed', () => {
  const { write, lockDependencyAt, stepsOfSetup } = freshClone()
  expect(stepsOfSetup()).toEqual(['Installing', 'Building'])
  expect(stepsOfSetup()).toEqual([])

  write('src-main/a.ts', 'first')
  write('src-main/a.test.ts', 'a test')
  expect(stepsOfSetup()).toEqual([])

  write('src-main/a.ts', 'second')
  expect(stepsOfSetup()).toEqual(['Building'])

  lockDependencyAt('2.0.0')
  expect(stepsOfSetup()).toEqual(['Installing', 'Building'])
})

test('a failed build fails setup and is tried again, with stdout left free', () => {
  const { write, setUp, stepsOfSetup } = freshClone()
  write('src-main/broken.ts', '')
  expect(setUp()).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('The build failed') })
  expect(stepsOfSetup()).toEqual(['Building'])
})
