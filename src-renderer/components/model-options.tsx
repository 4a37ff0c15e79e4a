import type { ReactNode } from 'react'
import type { CatalogueModel, Route } from '#shared/dsh.ts'

/** The value of a model's option. Empty when the route names none. */
export function routeKey({ provider, model }: Partial<Route>): string {
  return [provider, model].filter(Boolean).join('/')
}

/** DSH's models by provider, for a `select`. */
export function ModelOptions({ models }: { models: CatalogueModel[] }): ReactNode {
  return [...Map.groupBy(models, ({ provider }) => provider)].map(([provider, offered]) => (
    <optgroup key={provider} label={provider}>
      {offered.map((model) => (
        <option key={model.model} value={routeKey(model)}>
          {model.name}
        </option>
      ))}
    </optgroup>
  ))
}
