import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { overviewText } from '#shared/code.ts'
import { createTranslator } from '#shared/i18n/translate.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { countTracked } from '../git/blobs.ts'
import { BlobStore } from './blob-store.ts'
import { CodeIndex } from './code-index.ts'
import { LARGEST_FILE } from './files.ts'
import { layoutOf } from './layout.ts'
import { overviewOf } from './overview.ts'
import { symbolOn } from './symbols.ts'
import { dropUnused } from './unused.ts'

type Files = Record<string, string | Buffer>

function project(first: Files) {
  const [root, file] = [scratchFolder(), path.join(scratchFolder(), 'code.db')]
  const checkout = { root, gitDir: path.join(root, '.git') }
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@b.c', ...args], { cwd: root, encoding: 'utf8' })
  const commit = (files: Files) => {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
      fs.writeFileSync(path.join(root, name), content)
    }
    git('add', '--force', '.')
    git('commit', '-qm', 'Change')
    return git('rev-parse', 'HEAD').trim()
  }
  let index = new CodeIndex(file)
  const restart = (meanwhile = () => {}) => {
    index.close()
    meanwhile()
    index = new CodeIndex(file)
  }
  onTestFinished(() => index.close())
  git('init', '-q')
  const head = commit(first)
  const search = (query: string, at = head) => index.search(checkout, at, query)
  const paths = async (query: string, at = head) => (await search(query, at)).hits.map((hit) => hit.path)
  return { root, file, git, checkout, head, commit, restart, search, paths }
}

test('a path outranks a symbol, which outranks a word, and the declaring line is shown', async () => {
  const { search, paths } = project({
    'a.js': 'send(invoice)\n',
    'b.py': '# An invoice\ndef invoice(order):\n',
    'ab.py': 'def invoice_total():\n',
    'invoice/c.txt': '\nNothing here\n',
  })
  expect((await search('Invoice')).hits).toMatchObject([
    { path: 'invoice/c.txt', score: 100, line: 2 },
    { path: 'b.py', score: 80, line: 2, snippet: 'def invoice(order):', match: [4, 11] },
    { path: 'ab.py', score: 80 },
    { path: 'a.js', score: 20 },
  ])
  expect(await paths('invoice order')).toEqual(['b.py'])
})

test('an identifier is found by its parts and in any spelling, and Chinese by any word', async () => {
  const { paths } = project({ a: 'getUserById()', b: 'GET_USER_BY_ID', 'get-user.md': '', 中文: '// 导出账单。元' })
  for (const query of ['getUser', 'get_user', 'user'])
    expect((await paths(query)).toSorted()).toEqual(['a', 'b', 'get-user.md'])
  expect(await paths('by')).toEqual(['a', 'b'])
  for (const query of ['账单', '出', '导出账单', '中文']) expect(await paths(query)).toEqual(['中文'])
  for (const query of ['单元', '单账', '导出单']) expect(await paths(query)).toEqual([])
})

test('secrets, binaries, huge files, lockfiles and links are left out', async () => {
  const { root, file, commit, paths, restart } = project({
    '.env': 'needle=hunter2',
    'needle.pem': 'hunter2',
    'needle.png': Buffer.from('needle\0'),
    'huge.txt': 'needle '.repeat(LARGEST_FILE / 6),
    'yarn.lock': 'needle',
    'latin.txt': Buffer.from('caf\xE9 needle \xE4', 'latin1'),
  })
  fs.symlinkSync('.env', path.join(root, 'needle-link'))
  const head = commit({ '.env.example': 'needle=' })
  expect(await paths('needle', head)).toEqual(['latin.txt', '.env.example'])
  restart()
  expect(fs.readFileSync(file, 'latin1')).not.toContain('hunter2')
})

test('only new blobs are read, even after a restart, and each commit keeps its own answer', async () => {
  const { commit, paths, restart } = project({ a: 'old', b: 'kept' })
  await paths('old')
  restart()
  const add = vi.spyOn(BlobStore.prototype, 'add')
  const next = commit({ a: 'fresh', copy: 'kept', twin: 'fresh' })
  const answers = await Promise.all([paths('fresh', next), paths('old', next), paths('kept', next), paths('old')])
  expect(answers).toEqual([['a', 'twin'], [], ['b', 'copy'], ['a']])
  expect(add).toHaveBeenCalledOnce()
})

test('a commit that is read as a change gives what it gives when read whole', async () => {
  const odd = 'a "b"\n:100644 c\t中.txt'
  const { root, git, checkout, commit, search, restart } = project({
    gone: 'pin',
    grows: 'pin',
    link: 'pin',
    same: 'pin',
  })
  await search('pin')
  for (const name of ['gone', 'link']) fs.rmSync(path.join(root, name))
  fs.symlinkSync('pin', path.join(root, 'link'))
  const next = commit({ 'gone/inner': 'pin', grows: 'pin '.repeat(LARGEST_FILE / 3), '.env': 'pin=1', [odd]: 'pin' })
  const asChange = await search('pin', next)
  expect(asChange.hits.map((hit) => hit.path)).toEqual(['same', 'gone/inner', odd])
  expect((await overviewOf(checkout, next)).layout).toContain(JSON.stringify(odd))
  restart()
  expect(await search('pin', next)).toEqual(asChange)

  git('commit', '--amend', '-qm', 'Another')
  fs.rmSync(path.join(root, '.git/objects', next.slice(0, 2), next.slice(2)))
  expect((await search('pin', git('rev-parse', 'HEAD').trim())).hits).toEqual(asChange.hits)
})

test('an index that nobody has opened for long is deleted', () => {
  const folder = scratchFolder()
  for (const name of ['left.db', 'wanted.db', 'new.db']) fs.writeFileSync(path.join(folder, name), '')
  for (const name of ['left.db', 'wanted.db']) fs.utimesSync(path.join(folder, name), 1, 1)
  dropUnused(folder, new Set([path.join(folder, 'wanted.db')]))
  dropUnused(folder, new Set())
  expect(fs.readdirSync(folder)).toEqual(['new.db', 'wanted.db'])
})

test('a damaged index is made again', async () => {
  const { file, paths, restart } = project({ a: 'word' })
  await paths('word')
  restart(() => fs.writeFileSync(file, 'not a database '.repeat(100)))
  expect(await paths('word')).toEqual(['a'])
})

test('nothing that is typed is syntax', async () => {
  const { search } = project({ a: 'near and' })
  const piece = fc.oneof(fc.constantFrom('"', '*', 'NEAR(', ' AND ', '_', 'words:'), fc.string({ unit: 'binary' }))
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => (await search(pieces.join(''))).total <= 1),
    { seed: 1 },
  )
})

test.each([
  ['export default async function load(a) {', 'load'],
  ['func (s *Server) Serve(l net.Listener) error {', 'Serve'],
  ['pub(crate) struct Lane {', 'Lane'],
  ['  public static List<User> findAll(int page) throws IOException {', 'findAll'],
  ['  async #search(query: string): Promise<Hit[]> {', 'search'],
  ['static char *read_line(FILE *in) {', 'read_line'],
  ['MAX_SIZE = 3', 'MAX_SIZE'],
  ['  const local = 1', undefined],
  ['  if(ready) {', undefined],
  ["test('it', () => {", undefined],
])('%s declares %s', (line, name) => expect(symbolOn(line)).toBe(name))

test.each([
  ['clean', (text: string) => text],
  ['with CR alone', (text: string) => text.replaceAll('\n', '\r')],
  ['with a BOM and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('the overview of files saved %s', async (_, saved) => {
  const { checkout, head, search } = project({
    'Readme.md': saved(
      '# Shop\n\n**English** | [简体中文](zh.md)\n\n[Docs](d)\n\n[![ci](a)](b)\n\n```sh\nmake\n```\n\nSells [tea](x)\nonline.\n\nMore.\n',
    ),
    'package.json': saved('{"bin":{"shop":"./run.js"}}\n'),
    'package-lock.json': '{}',
    'src/main.ts': saved('class Till {}\n'),
    'src/价格.ts': '',
    '.env': '',
  })
  expect(await overviewOf(checkout, head)).toEqual({
    commit: head,
    files: 5,
    about: 'Sells tea online.',
    languages: [
      { name: 'TypeScript', files: 2 },
      { name: 'Markdown', files: 1 },
    ],
    manifests: ['package.json'],
    entryPoints: ['run.js', 'src/main.ts'],
    layout: ['Readme.md', 'package-lock.json', 'package.json', 'src/main.ts', 'src/价格.ts'],
  })
  expect((await search('till')).hits).toMatchObject([{ score: 80, line: 1, snippet: 'class Till {}' }])
  expect(countTracked(checkout)).toBe(6)
})

test('a large repository’s overview stays within 4 kB', async () => {
  const names = Array.from({ length: 200 }, (_, index) => [`包${index}/package.json`, `包${index}/main.go`]).flat()
  const { checkout, head } = project({ README: '说'.repeat(5000), ...Object.fromEntries(names.map((n) => [n, ''])) })
  expect(Buffer.byteLength(overviewText(await overviewOf(checkout, head), createTranslator('en')))).toBeLessThan(4096)
})

test('a layout fits its room, and unless it says that it is cut, counts every file once', async () => {
  const file = fc.array(fc.constantFrom('a', 'lib', '源'), { maxLength: 4 }).map((steps) => [...steps, 'f.c'].join('/'))
  await fc.assert(
    fc.property(fc.uniqueArray(file, { maxLength: 60 }), fc.integer({ min: 10, max: 400 }), (paths, room) => {
      const lines = layoutOf(paths, room)
      expect(Buffer.byteLength(lines.join('\n'))).toBeLessThanOrEqual(room)
      const counted = lines.reduce((sum, line) => sum + Number(/\((\d+)\)$/.exec(line)?.[1] ?? 1), 0)
      expect(lines.includes('…') || counted === paths.length).toBe(true)
    }),
    { seed: 1 },
  )
})
