import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openEngine } from './open.ts'

test('beside a command that only reports, others get their reports at once, and their work done once it has ended', async () => {
  const dataFolder = scratchFolder()
  vi.stubEnv('DSH_HOME', path.join(dataFolder, 'dsh'))
  const reporter = await openEngine({ dataFolder, onlyReports: true })
  const other = await openEngine({ dataFolder })
  onTestFinished(other.shutDown)

  const saved = other.call('saveSettings', { changes: { theme: 'dark' } })
  expect((await other.call('snapshot', {})).settings.theme).toBe('system')
  await reporter.shutDown()
  expect((await saved).theme).toBe('dark')
})
