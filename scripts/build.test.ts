// What each built entry point loads. A wrong import here fails only on a user's machine.
import fs from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import { parseSync, Visitor } from 'vite'
import { expect, test } from 'vitest'
import manifest from '#package' with { type: 'json' }

function importsOf(file: string, { lazy }: { lazy: boolean }): string[] {
  const specifiers: string[] = []
  const note = ({ source }: { source: unknown }) => {
    const { value } = Object(source) as { value?: unknown }
    if (typeof value === 'string') specifiers.push(value)
  }
  new Visitor({
    ImportDeclaration: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    ...(lazy && { ImportExpression: note }),
  }).visit(parseSync(file, fs.readFileSync(file, 'utf8')).program)
  return specifiers
}

/** The packages that an entry point and its chunks import, apart from Node's own. */
function packagesLoadedBy(entry: string, options = { lazy: true }): string[] {
  const files = new Set([path.resolve(entry)])
  const packages = new Set<string>()
  for (const file of files) {
    for (const specifier of importsOf(file, options)) {
      if (specifier.startsWith('.')) files.add(path.resolve(path.dirname(file), specifier))
      else if (!isBuiltin(specifier)) packages.add(specifier)
    }
  }
  return [...packages]
}

test('the main process loads only Electron, and so no database', () => {
  expect(packagesLoadedBy(manifest.main)).toEqual(['electron'])
})

test.for(['cli', 'engine-worker'])('%s.js loads only declared dependencies, and never Electron', (entry) => {
  const packages = packagesLoadedBy(`out/main/${entry}.js`)
  expect(packages).toContain('better-sqlite3')
  expect(packages.filter((name) => !(name in manifest.dependencies))).toEqual([])
})

test('the command line loads no package before it knows the command', () => {
  expect(packagesLoadedBy('out/main/cli.js', { lazy: false })).toEqual([])
})

test('the bridge is one file that needs only Node', () => {
  expect(fs.readdirSync('out/bridge')).toEqual(['bridge.mjs'])
  expect(importsOf('out/bridge/bridge.mjs', { lazy: true }).filter((name) => !isBuiltin(name))).toEqual([])
})

test('the preload is one CommonJS file', () => {
  expect(fs.readdirSync('out/preload')).toEqual(['index.cjs'])
})
