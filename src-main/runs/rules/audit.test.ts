import { expect, test } from 'vitest'
import { auditChanges, keepsMarkers } from './audit.ts'
import { isSecretFile } from './secret-files.ts'

const faults = (inScope: string[], paths: string[], outOfScope: string[] = []) =>
  auditChanges(
    { inScope, outOfScope },
    paths.map((path) => ({ path, deleted: false })),
  ).map(({ path }) => path)

test('a lockfile follows its manifest, also from the root of a monorepo', () => {
  expect(faults(['package.json'], ['package-lock.json', 'Cargo.lock'])).toEqual(['Cargo.lock'])
  expect(faults(['packages/a'], ['packages/a/package.json', 'pnpm-lock.yaml'])).toEqual([])
  expect(faults(['packages/a'], ['packages/a/index.ts', 'pnpm-lock.yaml'])).toEqual(['pnpm-lock.yaml'])
  expect(faults(['package.json'], ['yarn.lock'], ['yarn.lock'])).toEqual(['yarn.lock'])
})

test('no scope lets a secret in, but one may be deleted', () => {
  expect(faults(['.env'], ['.env'])).toEqual(['.env'])
  expect(auditChanges({ inScope: [], outOfScope: [] }, [{ path: '.env', deleted: true }])).toEqual([])
})

test('secret files are told from the samples and code that look like them', () => {
  const secrets = [
    '.env',
    'api/.ENV.local',
    'id_rsa',
    'deploy/id_ed25519_ci',
    'tls/server.key',
    'secrets/db.txt',
    '.aws/credentials',
  ]
  const harmless = [
    '.env.example',
    '.env.local.sample',
    'id_rsa.pub',
    'src/secrets/store.ts',
    'src/env.ts',
    'keyboard.keys',
    '.envrc',
  ]
  expect([...secrets, ...harmless].filter(isSecretFile)).toEqual(secrets)
})

test("a heading's underline may stay after a conflict, and no part of a marker may", () => {
  const [ours, theirs] = ['a', 'b'].map((digit) => digit.repeat(40))
  const handedBack = `Changes\r\n=======\r\n<<<<<<< ${ours}\r\na\r\n=======\r\nb\r\n>>>>>>> ${theirs}\r\n`
  expect(keepsMarkers('Changes\r\n=======\r\na\r\nb\r\n', handedBack)).toBe(false)
  expect(keepsMarkers('Changes\r\n=======\r\na\r\n=======\r\nb\r\n', handedBack)).toBe(true)
  expect(keepsMarkers(`a\nb\n>>>>>>> ${theirs}\n`, handedBack)).toBe(true)
})
