import type * as z from 'zod'
import type { ApiInput, ApiMethod, EngineClient, Handlers } from '#shared/api/api.ts'
import { parseOrRefuse } from '#shared/api/issues.ts'
import type { Refusal } from '#shared/problem.ts'

/** Checks each call's input, and passes it to its handler. A method that is not among them is refused as `unknown` says. */
export function answerWith<Known extends ApiMethod>(
  inputs: Record<Known, z.ZodType>,
  handlers: Pick<Handlers, Known>,
  unknown: (method: string) => Refusal,
): EngineClient['call'] {
  const isKnown = (method: string): method is Known => Object.hasOwn(inputs, method)
  return async <Method extends ApiMethod>(method: Method, input: unknown) => {
    if (!isKnown(method)) throw unknown(method)
    const checked = parseOrRefuse(inputs[method], input) as ApiInput<Method>
    return (handlers as Handlers)[method](checked)
  }
}
