import { type Message, message } from './i18n/message.ts'

/** Where in a plan file a fault is. `path` reads like `tasks[2].dependsOn`. */
export interface Place {
  path: string
  line?: number
  column?: number
}

export interface Problem {
  message: Message
  place?: Place
}

/** `input`: the request was wrong and nothing changed. `needs-person`: a gate is open. `failure`: anything else. */
export type RefusalKind = 'input' | 'needs-person' | 'failure'

/** An expected failure, with its cause and the way out, ready to show to a person. */
export class Refusal extends Error {
  readonly kind: RefusalKind
  readonly problems: Problem[]

  constructor(kind: RefusalKind, problems: Message | readonly (Message | Problem)[]) {
    const list = [problems].flat().map((one) => ('message' in one ? one : { message: one }))
    super(JSON.stringify(list))
    this.kind = kind
    this.problems = list
  }

  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error
    return new Refusal('failure', message('problem.unexpected', { detail: errorText(error) }))
  }
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function refuseIf(fault: Message | undefined): void {
  if (fault) throw new Refusal('input', fault)
}
