import { execFileSync } from 'node:child_process'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { commandFault, wordsOf } from './prepare-command.ts'

test.each([
  ['', []],
  [' npm \t run  generate', ['npm', 'run', 'generate']],
  [`node -e "a('b;c')" '$HOME | *' ''`, ['node', '-e', "a('b;c')", '$HOME | *', '']],
  ['make --dir="生成 文件" HEAD~1 a#b', ['make', '--dir=生成 文件', 'HEAD~1', 'a#b']],
  ['C:\\tools\\gen.exe', ['C:\\tools\\gen.exe']],
])('%j is split into its words', (command, words) => {
  expect(commandFault(command)).toBeUndefined()
  expect(wordsOf(command)).toEqual(words)
})

test.each([
  ['a && b', '&&'],
  ['a | b', '|'],
  ['a; b', ';'],
  ['a > log', '>'],
  ['a $HOME', '$'],
  ['a "$HOME"', '$'],
  ['a `b`', '`'],
  ['rm *.o', '*'],
  ['~/bin/a', '~'],
  ['a my\\ file', '\\'],
  ['a "b\\"c"', '\\'],
  ['CI=1 a', 'CI='],
  ['cd web', 'cd'],
])('%j is refused for its %s', (command, syntax) => {
  expect(commandFault(command)).toEqual({ key: 'teams.prepare.shell', params: { syntax } })
})

test('a second line, an open quote and a missing program are each named', () => {
  expect(['a\r\nb', 'a "b', '"" a'].map((command) => commandFault(command)?.key)).toEqual([
    'teams.prepare.oneLine',
    'teams.prepare.openQuote',
    'teams.prepare.noProgram',
  ])
})

test('whatever is accepted has the words that a shell would have given it', async () => {
  const unit = fc.constantFrom(...`aa中  ''""$*;#~=-`.split(''))
  const commands = (await fc.sample(fc.string({ unit, maxLength: 8 }), { seed: 8, numRuns: 3000 }))
    .map((rest) => `x ${rest}`)
    .filter((command) => !commandFault(command))
  const input = commands.map((command) => `printf '[%s]' ${command}\necho\n`).join('')

  expect(commands.length).toBeGreaterThan(300)
  expect(execFileSync('sh', { input, encoding: 'utf8' }).trimEnd().split('\n')).toEqual(
    commands.map((command) => `[${wordsOf(command).join('][')}]`),
  )
})
