import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { pretendPlatform } from '../../e2e/support/platform.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { suggestSetup } from './suggest.ts'

const scripts = '{ "scripts": { "lint": "x", "test": "y" } }'

test.for([
  [{ 'package.json': scripts, 'package-lock.json': '' }, 'npm ci; npm run lint; npm test'],
  [{ 'package.json': scripts, 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile; pnpm run lint; pnpm run test'],
  [{ 'package.json': '{ "scripts": { "test": "echo Error: no test specified" } }' }, 'npm install --no-package-lock'],
  [{ 'package.json': '{ broken' }, 'npm install --no-package-lock'],
  [
    { 'pyproject.toml': '[project]\r\n[project.optional-dependencies]\r\ntest = ["pytest"]\r\n[tool.x]\r\ndev = 1' },
    "python3 -m venv .venv; .venv/bin/python -m pip install -e '.[test]' pytest; python -m pytest",
  ],
  [{ 'pyproject.toml': '[project]\n[tool.ruff]', 'uv.lock': '' }, 'uv sync --frozen; python -m unittest discover'],
  [{ 'go.mod': '' }, 'go mod download; go vet ./...; go test ./...'],
  [{ 'Cargo.toml': '', 'Cargo.lock': '' }, 'cargo fetch --locked; cargo test'],
  [{}, ''],
])('%j suggests “%s”', ([files, commands]) => {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text)
  const { prepare, checks } = suggestSetup(folder).suggested
  expect([...prepare, ...checks].join('; ')).toBe(commands)
})

test('on Windows, Python is suggested by the paths that it has there', () => {
  pretendPlatform('win32')
  const folder = scratchFolder()
  fs.writeFileSync(path.join(folder, 'requirements.txt'), '')
  expect(suggestSetup(folder).suggested.prepare).toEqual([
    'py -3 -m venv .venv',
    String.raw`.\.venv\Scripts\python.exe -m pip install -r requirements.txt`,
  ])
})
