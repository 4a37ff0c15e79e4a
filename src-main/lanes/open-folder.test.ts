import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { settingsSchema } from '#shared/settings.ts'
import { pretendPlatform } from '../../e2e/support/platform.ts'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { laneEnvironment, startingEnvironment } from './environment.ts'
import { openFolder } from './open-folder.ts'

function scene() {
  const root = scratchFolder()
  const lane = path.join(root, 'pool', 'a & b')
  fs.mkdirSync(lane, { recursive: true })
  return { root, lane }
}

test.each([
  { editor: 'code', given: (lane: string) => lane },
  { editor: 'code.cmd', given: () => '.' },
])('$editor is the person’s own, not the one in the lane', async ({ editor, given }) => {
  const { root, lane } = scene()
  const said = path.join(root, 'said')
  writeProgram(path.join(root, 'my bin', editor), `echo "own $PWD $*" > '${said}'`)
  writeProgram(path.join(lane, '.venv', 'bin', editor), `echo planted > '${said}'`)
  vi.stubEnv('PATH', `${path.join(root, 'my bin')}:${process.env.PATH}`)
  onTestFinished(() => void vi.unstubAllEnvs())

  await openFolder(lane, 'editor', settingsSchema.parse({ editor }), startingEnvironment(lane, '/checkout'))
  await expect.poll(() => fs.readFileSync(said, 'utf8')).toBe(`own ${lane} ${given(lane)}\n`)
})

test('on Windows the caches are in the temporary folder that the sandbox makes', () => {
  const { lane } = scene()
  pretendPlatform('win32')
  expect(laneEnvironment(lane, '/checkout').set).toMatchObject({ TMPDIR: '%TEMP%', CARGO_HOME: '%TEMP%/cargo' })
})
