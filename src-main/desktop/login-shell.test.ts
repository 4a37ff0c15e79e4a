import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { adoptLoginShell } from './login-shell.ts'

const BARE_PATH = '/usr/bin:/bin'

test('a real shell’s profile gives its PATH and no key, whatever it prints', () => {
  const HOME = scratchFolder()
  const profile = `echo 'PATH=/noise'; export PATH='/我的 tools:/usr/bin' DSH_HOME=/other DEEPSEEK_API_KEY=secret`
  fs.writeFileSync(path.join(HOME, '.bash_profile'), profile)
  const given = { HOME, SHELL: '/bin/bash', PATH: BARE_PATH, DSH_HOME: '/given' }
  const env = { ...given }
  adoptLoginShell(env)
  expect(env).toEqual({ ...given, PATH: `/我的 tools:${BARE_PATH}` })
})

test.for([
  { what: 'hangs', script: "trap '' TERM; exec sleep 60" },
  { what: 'fails', script: 'exit 1' },
  { what: 'started the app', script: 'PATH=/other:$PATH; eval "$4"', TERM: 'xterm' },
])('a shell that $what changes nothing', ({ script, TERM }) => {
  const env = { SHELL: writeProgram(path.join(scratchFolder(), 'shell'), script), PATH: BARE_PATH, TERM }
  adoptLoginShell(env, 200)
  expect(env.PATH).toBe(BARE_PATH)
})
