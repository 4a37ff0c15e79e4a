import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { sharedWorld, task } from '../support/project.ts'
import { call, submit, writeAndSubmit } from '../support/script.ts'

const newProject = sharedWorld()
const search = (query: string) => call('code_search', { query })

test('the captain is briefed with the overview, and it and the command share an index that a search begins', async () => {
  const replies = [[search('sendInvoice')], [call('plan_propose', { members: ['ana'], tasks: [task('a')] })]]
  const project = newProject((cue) => (cue.task === 'plan' ? replies[cue.step] : writeAndSubmit(cue)), {
    'README.md': '# Shop\n\nSells tea.\n',
    'billing.py': '# 发送账单\ndef send_invoice():\n',
  })
  const [workspace, indexes] = [['--workspace', project.folder], path.join(project.world.dataFolder, 'code')]
  expect(await project.cli(0, 'code', ...workspace)).toMatchObject({ files: 2, about: 'Sells tea.' })
  expect(fs.existsSync(indexes)).toBe(false)

  await project.cli(0, 'run', '--goal', 'Bill', '--approve', ...workspace)
  expect(project.lastSeenBy('plan')).toMatch(/Sells tea[^]*Python \(1\)[^]*billing\.py:2: def send_invoice/)
  expect(project.world.callsAbout('a')[0].tools).not.toContain('code_search')

  expect((await project.world.cli('code', '账单', ...workspace)).stdout).toBe('billing.py:1: # 发送账单\n')
  expect(fs.readdirSync(indexes).filter((name) => name.endsWith('.db'))).toHaveLength(1)
  expect(project.git('status', '--porcelain', '--ignored')).toBe('')
  expect((await project.world.cli('code', 'x'.repeat(201), ...workspace)).code).toBe(2)
})

test('in a large repository any member who may read can search, and finds what has landed', async () => {
  const files = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`f${index}`, '']))
  const replies = [[search('first.txt')], [submit()]]
  const project = newProject((cue) => (cue.task === 'second' ? replies[cue.step] : writeAndSubmit(cue)), files)
  const members = [{ name: 'ana', tools: ['write'] }, { name: 'bo' }]
  await project.run([task('first', { member: 'ana' }), task('second', { member: 'bo', dependsOn: 'first' })], {
    members,
  })
  expect(project.world.callsAbout('first')[0].tools).not.toContain('code_search')
  expect(project.lastSeenBy('second')).toContain('first.txt:1: ')
})
