// Skills in and out of the folders that DSH reads. A bad one stops no other, and nothing is replaced unasked.
import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import path from 'node:path'
import type { SkillTransfer } from '#shared/api/library.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { Scope } from '#shared/workbench/library.ts'
import { namesIn } from '../../conversations/log-names.ts'
import type { Records } from '../../store/records.ts'
import { resolveUserPath } from '../../paths.ts'
import { namesakeOf } from './guard.ts'
import { readSkill, type Skill, writeSkill } from './skill-file.ts'

const SKILL_FILE = 'SKILL.md'
/** Below a project, or DSH's home. */
const ROOTS = ['.dsh/skills', '.agents/skills', 'skills']
const LIMITS = { skills: 1000, kilobytes: 500 }

type Outcome = Exclude<keyof SkillTransfer, 'problems'>

export function importSkills(records: Records, typed: string, scope: Scope, overwrite: boolean): SkillTransfer {
  const files = skillFilesIn(resolveUserPath(typed.trim()))
  const seen = new Set<string>()
  return transfer(files, (file) => {
    const skill = skillIn(file)
    if (seen.has(skill.title)) throw new Refusal('input', message('library.problem.twice', { title: skill.title }))
    seen.add(skill.title)
    const hasMore = isSkillFile(path.basename(file)) && visibleIn(path.dirname(file)).length > 1
    const fields = { ...skill, folder: hasMore ? path.dirname(file) : undefined }
    const known = namesakeOf(records, { type: 'skill', title: skill.title, scope })
    if (known && writeSkill(known) === writeSkill(skill)) return ['unchanged', skill.title]
    if (known && !overwrite) return ['kept', skill.title]
    if (known) records.update('entry', known.id, fields)
    else records.create('entry', { ...fields, type: 'skill', scope })
    return ['done', skill.title]
  })
}

export function exportSkills(records: Records, typed: string, ids: string[], overwrite: boolean): SkillTransfer {
  const skills = ids.map((id) => records.get('entry', id)).filter(({ type }) => type === 'skill')
  const root = resolveUserPath(typed.trim())
  const byFile = Map.groupBy(skills, ({ title }) => path.join(root, title, SKILL_FILE))
  return transfer([...byFile.keys()], (file) => {
    const [skill, other] = byFile.get(file) ?? []
    if (!skill || other) throw new Refusal('input', message('library.problem.twice', { title: other?.title ?? '' }))
    const [folder, isThere] = [path.dirname(file), fs.existsSync(file)]
    if (isThere && holds(file, skill)) return ['unchanged', skill.title]
    if (isThere && !overwrite) return ['kept', skill.title]
    fs.mkdirSync(folder, { recursive: true })
    const source = skill.folder
    if (source && fs.existsSync(source) && fs.realpathSync(source) !== fs.realpathSync(folder)) {
      const filter = (from: string): boolean =>
        ![SKILL_FILE.toLowerCase(), '.git'].includes(path.relative(source, from).toLowerCase())
      fs.cpSync(source + path.sep, folder, { recursive: true, force: overwrite, filter })
    }
    fs.writeFileSync(file, writeSkill(skill))
    return ['done', skill.title]
  })
}

function transfer(files: string[], move: (file: string) => [Outcome, string]): SkillTransfer {
  const result: SkillTransfer = { done: [], unchanged: [], kept: [], problems: [] }
  for (const file of files) {
    try {
      const [outcome, name] = move(file)
      result[outcome].push(name)
    } catch (error) {
      const problems = Refusal.from(error).problems
      result.problems.push(
        ...problems.map((one) => ({ ...one, place: { path: [file, one.place?.path].filter(Boolean).join(': ') } })),
      )
    }
  }
  return result
}

function holds(file: string, skill: Skill): boolean {
  try {
    return writeSkill(skillIn(file)) === writeSkill(skill)
  } catch {
    return false
  }
}

function skillIn(file: string): Skill {
  const stats = fs.statSync(file)
  if (!stats.isFile() || stats.size > LIMITS.kilobytes * 1000)
    throw new Refusal('input', message('library.problem.tooLarge', LIMITS))
  const bytes = fs.readFileSync(file)
  if (!isUtf8(bytes)) throw new Refusal('input', message('plan.notUtf8', { path: path.basename(file) }))
  return readSkill(new TextDecoder().decode(bytes))
}

const isSkillFile = (name: string): boolean => name.toLowerCase() === SKILL_FILE.toLowerCase()

const visibleIn = (folder: string): string[] => namesIn(folder).filter((name) => !name.startsWith('.'))

/** As in DSH, one level deep: `<name>/SKILL.md`, or `<name>.md`. */
function skillFilesIn(folder: string): string[] {
  const own = (one: string): string[] =>
    visibleIn(one)
      .filter(isSkillFile)
      .map((name) => path.join(one, name))
  const below = (root: string): string[] =>
    visibleIn(root).flatMap((name) =>
      /(?<!^readme)\.md$/i.test(name) ? path.join(root, name) : own(path.join(root, name)),
    )
  const inRoots = ROOTS.flatMap((root) => below(path.join(folder, root)))
  const files = [own(folder), inRoots, below(folder)].find((found) => found.length > 0)
  if (!files) throw new Refusal('input', message('library.problem.noSkills', { folder }))
  if (files.length > LIMITS.skills) throw new Refusal('input', message('library.problem.tooMany', LIMITS))
  return files
}
