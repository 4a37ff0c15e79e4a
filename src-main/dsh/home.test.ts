import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { settingsSchema } from '#shared/settings.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { dshHomeFor, hasRunWeb } from './home.ts'

test.each([
  { setting: '', variable: undefined, home: path.join(os.homedir(), '.dsh') },
  { setting: '', variable: '  ', home: path.join(os.homedir(), '.dsh') },
  { setting: '', variable: '~/work', home: path.join(os.homedir(), 'work') },
  { setting: '~other', variable: '/ignored', home: path.resolve('~other') },
])('the setting $setting with DSH_HOME $variable', ({ setting, variable, home }) => {
  vi.stubEnv('DSH_HOME', variable)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(dshHomeFor(settingsSchema.parse({ dshHome: setting }))).toBe(home)
})

test.each([
  { profile: 'web', counts: true },
  { profile: 'desktop', counts: true },
  { profile: 'headless', counts: false },
])('a home with only the $profile profile has a DSH for the bridge: $counts', ({ profile, counts }) => {
  const home = scratchFolder()
  fs.mkdirSync(path.join(home, 'profiles', profile), { recursive: true })
  expect(hasRunWeb(home)).toBe(counts)
})
