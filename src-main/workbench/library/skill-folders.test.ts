import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../e2e/support/scratch.ts'
import { readSkill, writeSkill } from './skill-file.ts'
import { exportSkills, importSkills } from './skill-folders.ts'
import { emptyLibrary } from './test-library.ts'

const GLOBAL = { kind: 'global' } as const
const skill = (name: string, body = 'Do it.\n\n---\n再做一次。') =>
  `---\nname: ${name}\ndescription: 发布时使用\nmetadata:\n  version: 2\n---\n${body}\n`

function folderOf(files: Record<string, string | Buffer>): string {
  const root = path.join(scratchFolder(), '我的 技能')
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), content)
  }
  return root
}

test.each([
  ['its own folder', { 'SKILL.md': skill('ship') }],
  ['a folder of skills', { 'ship/SKILL.md': skill('ship'), 'README.md': '# Skills' }],
  ['a flat file', { 'ship.md': skill('ship') }],
  ['a project', { '.agents/skills/ship/SKILL.md': skill('ship'), 'NOTES.md': 'Not a skill' }],
  ['Windows', { 'ship/skill.md': `\uFEFF\r\n${skill('ship').replaceAll('\n', '\r\n')}` }],
])('a skill is read from %s', (_, files) => {
  const records = emptyLibrary()
  expect(importSkills(records, folderOf(files), GLOBAL, false)).toMatchObject({ done: ['ship'], problems: [] })
  expect(records.all('entry')).toMatchObject([
    {
      title: 'ship',
      description: '发布时使用',
      text: 'Do it.\n\n---\n再做一次。',
      frontMatter: { metadata: { version: 2 } },
    },
  ])
})

test('each bad skill is named with its cause, and stops no other', () => {
  const root = folderOf({
    'a/SKILL.md': 'No front matter',
    'b/SKILL.md': skill('Not Kebab'),
    'c/SKILL.md': '---\nname: [\n---\nx',
    'd/SKILL.md': Buffer.from([0xff, 0xfe, 0x2d, 0]),
    'e/SKILL.md': skill('e', 'x'.repeat(600_000)),
    'f/SKILL.md': skill('f', ''),
    'g/SKILL.md': skill('good'),
    'h/SKILL.md': skill('good'),
  })
  const { done, problems } = importSkills(emptyLibrary(), root, GLOBAL, true)
  expect(done).toEqual(['good'])
  expect(
    problems.map(({ place, message }) => `${path.relative(root, place!.path)[0]} ${message.key.split('.').at(-1)}`),
  ).toEqual(['a frontMatter', 'b skillName', 'c syntax', 'd notUtf8', 'e tooLarge', 'f noBody', 'h twice'])
  expect(() => importSkills(emptyLibrary(), path.join(root, 'none'), GLOBAL, false)).toThrow('noSkills')
})

test('nothing is replaced unasked, in or out, and a skill takes its other files along', () => {
  const records = emptyLibrary()
  const source = folderOf({ 'ship/SKILL.md': skill('ship'), 'ship/scripts/tag.sh': 'git tag' })
  const target = folderOf({ 'ship/SKILL.md': 'Mine' })
  const written = (file: string) => fs.readFileSync(path.join(target, 'ship', file), 'utf8')
  importSkills(records, source, GLOBAL, false)
  const [{ id }] = records.all('entry')
  expect(importSkills(records, source, GLOBAL, false).unchanged).toEqual(['ship'])

  records.update('entry', id, { text: 'Edited.' })
  expect(importSkills(records, source, GLOBAL, false).kept).toEqual(['ship'])
  expect([exportSkills(records, target, [id], false).kept, written('SKILL.md')]).toEqual([['ship'], 'Mine'])

  expect(exportSkills(records, target, [id], true).done).toEqual(['ship'])
  expect([written('SKILL.md'), written('scripts/tag.sh')]).toEqual([skill('ship', '\nEdited.'), 'git tag'])
  importSkills(records, source, GLOBAL, true)
  expect(records.get('entry', id).text).toContain('Do it.')
})

test('whatever a skill says, it is read as it was written', async () => {
  const words = fc
    .array(fc.constantFrom('---', '\n', ': ', '#', '"', '技', 'a', ' ', '- ', '12'), { minLength: 1 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean)
  await fc.assert(
    fc.property(words, words, (description, text) => {
      expect(readSkill(writeSkill({ title: '007', description, text }))).toEqual({ title: '007', description, text })
    }),
    { seed: 8, numRuns: 200 },
  )
})
