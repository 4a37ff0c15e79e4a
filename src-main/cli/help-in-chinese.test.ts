import type { Command } from 'commander'
import { expect, test, vi } from 'vitest'
import { helpInChinese } from './help-in-chinese.ts'
import { program } from './program.ts'

// With no words, the default command would take the mistyped one.
vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', 'cli', 'help'])
vi.spyOn(program, 'parseAsync').mockResolvedValue(program)
await import('./main.ts')
helpInChinese(program)

const descriptionsOf = (command: Command): string[] => [
  ...command.description().split('\n'),
  ...[...command.options, ...command.registeredArguments].map(({ description }) => description),
  ...command.commands.flatMap(descriptionsOf),
]

test('every command, option and argument is described in Chinese', () => {
  expect(descriptionsOf(program).filter((text) => text && !/\p{Script=Han}/u.test(text))).toEqual([])
  expect(program.helpInformation()).toMatch(/^用法：[^]*\n运行：\n {2}run /)
})

test.each([
  [['stauts'], '错误：没有命令“stauts”\n（是想输入 status 吗？）\n'],
  [['approve'], '错误：缺少参数“gate”\n'],
  [['run', '--tier', 'x'], '错误：选项“--tier <tier>”不接受“x”。可选：quick, standard, strict。\n'],
  [['status', 'a', 'b'], '错误：参数过多：a, b。含空格的参数请加引号。\n'],
])('%s is refused in Chinese', (words, complaint) => {
  using written = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  expect(() => program.parse(words, { from: 'user' })).toThrow('process.exit')
  expect(written.mock.calls).toEqual([[complaint]])
})
