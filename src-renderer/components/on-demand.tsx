import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { whenIdle } from '../state/idle.ts'

/** What has been declared and not yet preloaded. A part that loads may declare more. */
const waiting: (() => Promise<unknown>)[] = []

/** Like React's `lazy`, which however holds back what it has loaded for 300 ms once it has shown a fallback. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: { default: ComponentType<Props> } | undefined
  const keep = async (): Promise<typeof loaded> => (loaded ??= await load())
  waiting.push(keep)
  return function OnDemand(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<typeof loaded | Error>(loaded)
    useEffect(() => void keep().then(setOutcome, setOutcome), [])
    if (outcome instanceof Error) throw outcome
    return outcome && <outcome.default {...props} />
  }
}

/** One part in each idle moment, so that no click waits for its code. A part that fails says so when it is opened. */
export function preloadWhenIdle(): void {
  whenIdle(() => void waiting.shift()?.().then(preloadWhenIdle, preloadWhenIdle))
}
