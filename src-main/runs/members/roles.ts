// Members' instructions. A file of the same name in the data folder's `roles` replaces ours.
import fs from 'node:fs'
import path from 'node:path'
import { resourcePath } from '../../paths.ts'

/** These are told by the task's kind or by a setting, and are no member's role. */
const NO_ROLE = /^(?:member|review|plan|captain|person-.*)$/

function roleFiles(dataFolder: string): Map<string, string> {
  const files = [resourcePath('roles'), path.join(dataFolder, 'roles')].flatMap((cwd) =>
    (fs.existsSync(cwd) ? fs.readdirSync(cwd) : [])
      .filter((file) => /\.md$/i.test(file))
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
  return [...new Set(names)]
    .flatMap((name) => files.get(name) ?? [])
    .map((file) => fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim())
}
