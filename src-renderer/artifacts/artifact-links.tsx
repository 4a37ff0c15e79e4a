import type { ReactNode } from 'react'
import { hrefOf } from '../state/location.ts'

export function ArtifactLinks({ run, names }: { run: string; names: string[] }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-3">
      {names.map((name) => (
        <a key={name} href={hrefOf({ screen: 'run', run, view: { tab: 'artifacts', task: name } })} className="link">
          {name}
        </a>
      ))}
    </p>
  )
}
