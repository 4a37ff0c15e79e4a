import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Turnstile } from './turnstile.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('each enters when the one ahead has left, or has stayed too long', async () => {
  const turnstile = new Turnstile()
  const entered: string[] = []
  const [first] = ['quick', 'stuck', 'last'].map((name) => turnstile.enter().finally(() => entered.push(name)))

  const leave = await first
  expect(entered).toEqual(['quick'])
  leave()
  await vi.advanceTimersByTimeAsync(0)
  expect(entered).toEqual(['quick', 'stuck'])
  await vi.advanceTimersToNextTimerAsync()
  expect(entered).toEqual(['quick', 'stuck', 'last'])
})
