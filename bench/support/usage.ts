// What a process has used, without its children.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'

const ps = (field: string, pid: number): string =>
  execFileSync('ps', ['-o', `${field}=`, '-p', String(pid)], { encoding: 'utf8' })

export const megabytesOf = (pid: number): number => Number(ps('rss', pid)) / 1024

/** To the nearest 10 ms. Linux's `ps` gives only whole seconds. */
export function cpuMsOf(pid: number): number {
  if (process.platform !== 'linux')
    return (
      1000 *
      ps('time', pid)
        .split(':')
        .reduce((sum, part) => sum * 60 + Number(part), 0)
    )
  const [user, system] = fs
    .readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ')
    .slice(11)
  return 10 * (Number(user) + Number(system))
}
