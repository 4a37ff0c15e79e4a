import { expect, test } from 'vitest'
import { isDshWeb } from './processes.ts'

test.each([
  'node /usr/local/bin/dsh web',
  'node /home/a b/.npm/_npx/1f/node_modules/.bin/dsh web --port 4000',
  '/opt/node/bin/node /opt/node_modules/@deepseek-ai/dsh/lib/bin.js web --no-open',
  'node /usr/bin/dsh --profile web',
])('%s is a dsh web', (commandLine) => {
  expect(isDshWeb(commandLine)).toBe(true)
})

test.each([
  'node /usr/bin/dsh plugin --profile web add x',
  'dsh-control-room serve',
  'node /bin/mydsh web',
  'dsh website',
])('%s is not', (commandLine) => {
  expect(isDshWeb(commandLine)).toBe(false)
})
