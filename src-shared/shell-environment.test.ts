import { expect, test } from 'vitest'
import { changedVariables } from './shell-environment.ts'

test("no search path leads into the user's checkout, and the lane's own folders come first", () => {
  const inherited = {
    PATH: '/app/.venv/bin:/application/bin:/bin',
    VIRTUAL_ENV: '/app/.venv',
    PYTHONPATH: '/app',
    NODE_PATH: '/lib',
  }
  const changed = changedVariables(
    { set: { PORT: '1' }, first: { PATH: ['/lane/.venv/bin'] }, avoid: '/app' },
    inherited,
    ':',
  )
  expect(changed).toEqual({ PATH: '/lane/.venv/bin:/application/bin:/bin', VIRTUAL_ENV: '', PYTHONPATH: '', PORT: '1' })
})
