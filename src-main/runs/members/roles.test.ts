import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { roleTexts } from './roles.ts'

function textsWith(content: string | Buffer): string[] {
  using scratch = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'roles-'))
  fs.mkdirSync(path.join(scratch.path, 'roles'))
  fs.writeFileSync(path.join(scratch.path, 'roles', 'QA.MD'), content)
  return roleTexts(scratch.path, ['qa'])
}

test("a user's role file is read as Windows saves it, and refused if it would reach the model garbled", () => {
  expect(textsWith('\uFEFF测试\r\n两遍\r\n')).toEqual(['测试\n两遍'])
  expect(() => textsWith(Buffer.from('\uFEFF测试', 'utf16le'))).toThrow('notUtf8')
  expect(() => textsWith('x'.repeat(200_001))).toThrow('roleTooLarge')
})
