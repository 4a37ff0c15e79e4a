import { type ComponentType, type ReactNode, useEffect, useState } from 'react'

/** Like React's `lazy`, which however holds back what it has loaded for 300 ms once it has shown a fallback. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: { default: ComponentType<Props> } | undefined
  return function OnDemand(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<typeof loaded | Error>(loaded)
    useEffect(() => void load().then((module) => setOutcome((loaded = module)), setOutcome), [])
    if (outcome instanceof Error) throw outcome
    return outcome && <outcome.default {...props} />
  }
}
