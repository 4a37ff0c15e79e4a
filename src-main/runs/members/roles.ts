// Members' instructions. A file of the same name in the data folder's `roles` replaces ours.
import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { resourcePath } from '../../paths.ts'

const OUR_ROLES = resourcePath('roles')
/** These are told by the task's kind or by a setting, and are no member's role. */
const NO_ROLE = /^(?:member|review|plan|captain|person-.*)$/
/** It is paid for in every request. */
const LARGEST_KILOBYTES = 200

function roleFiles(dataFolder: string): Map<string, string> {
  const files = [OUR_ROLES, path.join(dataFolder, 'roles')].flatMap((cwd) =>
    (fs.existsSync(cwd) ? fs.readdirSync(cwd) : [])
      // An editor's lock file, or what macOS leaves beside a file, is no role.
      .filter((file) => /^[^.].*\.md$/i.test(file))
      .map((file) => path.join(cwd, file)),
  )
  return new Map(files.map((file) => [path.parse(file).name.toLowerCase(), file]))
}

export function roleNames(dataFolder: string): string[] {
  return [...roleFiles(dataFolder).keys()].filter((name) => !NO_ROLE.test(name)).toSorted()
}

/** The text of each that has a file. */
export function roleTexts(dataFolder: string, names: readonly string[]): string[] {
  const files = roleFiles(dataFolder)
  return [...new Set(names)].flatMap((name) => files.get(name) ?? []).map(readRole)
}

function readRole(file: string): string {
  if (fs.statSync(file).size > LARGEST_KILOBYTES * 1000)
    throw new Refusal('input', message('problem.roleTooLarge', { path: file, kilobytes: LARGEST_KILOBYTES }))
  const bytes = fs.readFileSync(file)
  if (!isUtf8(bytes)) throw new Refusal('input', message('plan.notUtf8', { path: file }))
  return bytes.toString().replaceAll('\r\n', '\n').trim()
}
