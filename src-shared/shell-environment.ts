import type { ShellEnvironment } from './bridge-protocol.ts'

/** Variables that an activated virtual environment or a tool such as direnv may have pointed into the user's checkout. */
const SEARCHED = ['PATH', 'PYTHONPATH', 'NODE_PATH', 'VIRTUAL_ENV']

/** The variables to change in a process that has `inherited`. An empty value means that it is to be unset. */
export function changedVariables(
  { set, first, avoid }: ShellEnvironment,
  inherited: Record<string, string | undefined>,
  delimiter: string,
): Record<string, string> {
  const isInCheckout = (entry: string): boolean =>
    avoid !== undefined && `${entry}/`.replaceAll('\\', '/').startsWith(`${avoid.replaceAll('\\', '/')}/`)
  const searched = SEARCHED.flatMap((name) => {
    const before = inherited[name] ?? ''
    const after = [
      ...(first[name] ?? []),
      ...before.split(delimiter).filter((entry) => entry && !isInCheckout(entry)),
    ].join(delimiter)
    return after === before ? [] : [[name, after] as const]
  })
  return { ...Object.fromEntries(searched), ...set }
}
