// The template files: ours, and the user's, which win by name. They are read afresh each time, so an edit applies at once.
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import type { Language } from '#shared/i18n/translate.ts'
import { suggestion } from '#shared/plan/fault.ts'
import { type Problem, Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import type { TemplateList, TemplateSummary } from '#shared/templates.ts'
import { replaceFile } from '../dsh/replace-file.ts'
import { resourcePath } from '../paths.ts'
import { readPlanFile } from '../runs/desk.ts'
import { parseTemplate, type Template } from './template.ts'
import { tiersOf } from './tiers.ts'

const LONGEST_NAME = 60
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]*$/u
const EXTENSION = /\.(?:ya?ml|json)$/i

type Entry = Pick<TemplateSummary, 'name' | 'file' | 'isBuiltIn'>

export class TemplateShelf {
  readonly #folder: string
  readonly #language: Language

  constructor(dataFolder: string, language: Language) {
    this.#folder = path.join(dataFolder, 'templates')
    this.#language = language
  }

  async list(): Promise<TemplateList> {
    const list: TemplateList = { folder: this.#folder, templates: [], problems: [] }
    for (const entry of this.#entries()) {
      try {
        const template = await this.#parse(entry)
        list.templates.push({
          ...entry,
          about: template.about,
          tiers: tiersOf(template).map(([name, { about }]) => ({ name, about })),
          profiles: template.profiles.map(([name, { about }]) => ({ name, about })),
        })
      } catch (error) {
        list.problems.push(...Refusal.from(error).problems)
      }
    }
    return list
  }

  async open(name: string): Promise<Template> {
    return this.#parse(this.#find(name))
  }

  async read(typed: string): Promise<{ name: string; file: string; text: string }> {
    const { name, file } = this.#find(typed)
    return { name, file, text: await readPlanFile(file) }
  }

  save(name: string, text: string, replace = false): { name: string; file: string } {
    if (!NAME.test(name) || name.length > LONGEST_NAME)
      throw new Refusal('input', message('templates.badName', { most: LONGEST_NAME }))
    const taken = this.#entries().find((entry) => isSameName(entry.name, name))
    if (taken && !replace) throw new Refusal('input', message('templates.taken', { name: taken.name }))
    // What could not be read back must not take the place of what can.
    parseTemplate(name, text, this.#language)
    const file = taken && !taken.isBuiltIn ? taken.file : path.join(this.#folder, `${name}.yaml`)
    fs.mkdirSync(this.#folder, { recursive: true })
    replaceFile(file, text)
    return { name: path.parse(file).name, file }
  }

  #entries(): Entry[] {
    const entriesIn = (cwd: string, isBuiltIn: boolean): Entry[] =>
      fs
        .globSync('*', { cwd })
        .filter((file) => EXTENSION.test(file))
        .toSorted()
        .map((file) => ({ name: path.parse(file).name, file: path.join(cwd, file), isBuiltIn }))
    const own = entriesIn(this.#folder, false)
    const builtIn = entriesIn(resourcePath('templates'), true)
    return [...builtIn.filter(({ name }) => !own.some((entry) => isSameName(entry.name, name))), ...own]
  }

  #find(name: string): Entry {
    const entries = this.#entries()
    const found = [name.trim(), name.trim().replace(EXTENSION, '')]
      .map((typed) => entries.find((entry) => isSameName(entry.name, typed)))
      .find(Boolean)
    if (found) return found
    const hint = suggestion(
      name,
      entries.map((entry) => entry.name),
    )
    throw new Refusal('input', message('templates.unknown.template', { name, hint }))
  }

  async #parse({ name, file }: Entry): Promise<Template> {
    try {
      const twin = this.#entries().find((other) => other.file !== file && isSameName(other.name, name))
      if (twin) throw new Refusal('input', message('templates.twin', { file: path.basename(twin.file) }))
      return parseTemplate(name, await readPlanFile(file), this.#language)
    } catch (error) {
      throw new Refusal(
        'input',
        Refusal.from(error).problems.map((problem) => inFile(file, problem)),
      )
    }
  }
}

/** A place has no room for a file, and the reader may not know that this one was involved. */
function inFile(file: string, { message: cause, place }: Problem): Problem {
  const where = place ? [`${file}:${place.line}:${place.column}`, place.path].filter(Boolean).join(': ') : file
  return { message: message('templates.inFile', { where, cause }) }
}
