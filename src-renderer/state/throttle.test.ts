import { expect, it, onTestFinished, vi } from 'vitest'
import { throttle } from './throttle.ts'

it('shows the first of a burst at once and the last after a pause', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const shown: number[] = []
  const show = throttle(({ step }: { step: number }) => void shown.push(step))

  for (const step of [1, 2, 3]) show({ step })
  expect(shown).toEqual([1])
  await vi.runAllTimersAsync()
  expect(shown).toEqual([1, 3])
  show({ step: 4 })
  expect(shown).toEqual([1, 3, 4])
})
