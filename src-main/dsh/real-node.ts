// DSH's native modules and its sandbox need a real Node, never Electron's.
import path from 'node:path'
import which from 'which'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'

export function realNode(): string {
  const node =
    process.env.DSH_CONTROL_ROOM_NODE ||
    (process.versions.electron ? which.sync('node', { nothrow: true }) : process.execPath)
  if (!node) throw new Refusal('failure', message('dsh.noNode'))
  return node
}

/** `env`, changed so that `node`, `npm` and `npx` are those beside the given Node. */
export function withNodeFirst(env: NodeJS.ProcessEnv, node: string): NodeJS.ProcessEnv {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH'
  const { ELECTRON_RUN_AS_NODE: _, ...rest } = env
  return { ...rest, [name]: [path.dirname(node), env[name]].filter(Boolean).join(path.delimiter) }
}
