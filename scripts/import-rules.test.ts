// A lint rule that matches nothing passes in silence, so each import rule is made to fail here.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../e2e/support/scratch.ts'

const RULES: Record<string, { allowed: string[]; refused: string[] }> = {
  'src-shared/plan/a.ts': {
    allowed: ['zod', '../problem.ts'],
    refused: ['node:fs', '../../src-main/paths.ts', '../local-socket.ts', 'electron'],
  },
  'src-shared/local-socket.ts': { allowed: ['node:net'], refused: ['../src-main/paths.ts', 'electron'] },
  'src-renderer/run/a.tsx': {
    allowed: ['react', '#shared/api/api.ts', '../store.ts'],
    refused: ['node:path', '#shared/local-socket.ts', '../../src-main/paths.ts', 'electron', 'electron/renderer'],
  },
  'src-preload/a.ts': { allowed: ['electron', '#shared/api/desktop.ts'], refused: ['node:fs', '../src-main/paths.ts'] },
  'src-bridge/a.ts': {
    allowed: ['node:fs', 'node:fs/promises', '#shared/local-socket.ts', '#shared/run/run.ts', './b.ts'],
    refused: ['yaml', '@deepseek-ai/dsh', '../src-main/paths.ts', 'electron'],
  },
  'src-main/runs/rules/a.ts': {
    allowed: ['#shared/run/run.ts', './b.ts'],
    refused: ['node:crypto', '../driver.ts', '../../git/git.ts', 'better-sqlite3', 'electron'],
  },
  'src-main/engine/a.ts': {
    allowed: ['node:fs', '../runs/rules/b.ts', '#shared/api/desktop.ts'],
    refused: ['../cli/main.ts', '../web/server.ts', '../desktop/launch.ts', '../../src-renderer/b.ts', 'electron'],
  },
  'src-main/web/a.ts': { allowed: ['../engine/open.ts'], refused: ['../cli/main.ts', '../desktop/ipc.ts', 'electron'] },
  'src-main/cli/a.ts': {
    allowed: ['../engine/open.ts', '../web/server.ts', '../desktop/launch.ts'],
    refused: ['../desktop/window.ts', 'electron'],
  },
  'src-main/desktop/a.ts': { allowed: ['electron', '../web/page-files.ts'], refused: ['../cli/main.ts'] },
  'src-main/desktop/launch.ts': { allowed: ['node:child_process'], refused: ['electron'] },
}

interface Diagnostic {
  code: string
  labels: { span: { line: number } }[]
}

function refusedImports(file: string, specifiers: string[]): string[] {
  const project = scratchFolder()
  const config = fs.readFileSync('.oxlintrc.json', 'utf8').replace('"typeAware": true', '"typeAware": false')
  fs.writeFileSync(path.join(project, '.oxlintrc.json'), config)
  fs.mkdirSync(path.join(project, path.dirname(file)), { recursive: true })
  fs.writeFileSync(path.join(project, file), specifiers.map((name) => `export * from '${name}'\n`).join(''))

  const oxlint = path.resolve('node_modules/oxlint/bin/oxlint')
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format=json'], { cwd: project, encoding: 'utf8' })
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: Diagnostic[] }
  const lines = diagnostics
    .filter(({ code }) => code.includes('no-restricted-imports'))
    .map(({ labels }) => labels[0]?.span.line)
  return specifiers.filter((_, index) => lines.includes(index + 1))
}

test.for(Object.entries(RULES))(
  '%s is refused exactly what its layer may not import',
  ([file, { allowed, refused }]) => {
    expect(refusedImports(file, [...allowed, ...refused])).toEqual(refused)
  },
)
