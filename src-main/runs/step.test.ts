import { expect, test, vi } from 'vitest'
import { approvedRun } from './rules/test-run.ts'
import { AttemptStep } from './step.ts'

test('a member is interrupted again when the line closes before DSH has answered', async () => {
  const interrupt = vi.fn(async () => {})
  const hosts = [
    { gone: AbortSignal.abort(), bridge: { interrupt: () => Promise.reject(new Error('Closed')) } },
    { gone: new AbortController().signal, bridge: { interrupt } },
  ]
  const link = { host: undefined, search: async () => void (link.host = hosts.shift()) }
  const shop = { book: { get: approvedRun }, linkTo: () => link }
  await new AttemptStep(shop, 'r-a1', new AbortController().signal).stopMember()
  expect(interrupt).toHaveBeenCalledExactlyOnceWith('r-a1')
})
