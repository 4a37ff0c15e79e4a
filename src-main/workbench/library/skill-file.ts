// SKILL.md, as DSH reads it: YAML front matter with a name and a description, then Markdown.
import { parseDocument, stringify } from 'yaml'
import * as z from 'zod'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import type { Entry } from '#shared/workbench/library.ts'

export type Skill = Pick<Entry, 'title' | 'description' | 'text' | 'frontMatter'>

const FRONT_MATTER = /^---[ \t]*\n([^]*?)^---[ \t]*$/my
const scalar = z.union([z.string(), z.number().transform(String)]).pipe(z.string().trim().min(1))
const headSchema = z.looseObject({ name: scalar, description: scalar })

export function readSkill(content: string): Skill {
  const plain = content.replace(/\r\n?/g, '\n').trimStart()
  const [whole, yaml] = new RegExp(FRONT_MATTER).exec(plain) ?? []
  const head = headSchema.safeParse(yaml && readYaml(yaml))
  if (!whole || !head.success) throw new Refusal('input', message('library.problem.frontMatter'))
  const { name, description, ...rest } = head.data
  const text = plain.slice(whole.length).trim()
  if (!text) throw new Refusal('input', message('library.problem.noBody'))
  return { title: name, description, text, frontMatter: Object.keys(rest).length > 0 ? rest : undefined }
}

function readYaml(yaml: string): unknown {
  try {
    // The empty line stands for the first `---`, so that an error names the file's own line.
    const document = parseDocument(`\n${yaml}`)
    if (document.errors[0]) throw document.errors[0]
    return JSON.parse(JSON.stringify(document.toJS()))
  } catch (error) {
    throw new Refusal('input', message('plan.syntax', { detail: errorText(error).split(':\n')[0] ?? '' }))
  }
}

export function writeSkill({ title, description, text, frontMatter }: Skill): string {
  return `---\n${stringify({ name: title, description, ...frontMatter }, { lineWidth: 0 })}---\n\n${text}\n`
}
