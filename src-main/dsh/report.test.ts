import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { message } from '#shared/i18n/message.ts'
import { createTranslator } from '#shared/i18n/translate.ts'
import { checkCapabilities } from './capabilities.ts'
import { sound } from './findings.ts'
import { reportOf } from './report.ts'

const english = createTranslator('en')
const quoting = (detail: string, home = '/home/ana'): string =>
  reportOf([sound('sandbox', message('dsh.doctor.sandbox.refused', { detail }))], english, home).split('command: ')[1]!

test.each([
  ['/home/ana/.dsh and /home/anatole', '/home/ana', '~/.dsh and /home/anatole'],
  ['/mnt/data/ana/dsh, --home-ana-code--', '/home/ana', '/mnt/data/…/dsh, --home-…-code--'],
  ['c:/users/李 雷/.dsh, C:\\\\Users\\\\李 雷', 'C:\\Users\\李 雷', '~/.dsh, ~'],
  ['/home/a.b (x)/y', '/home/a.b (x)', '~/y'],
  ['/usr/bin/node', '/', '/usr/bin/node'],
])('a report names no home folder in %s', (detail, home, shown) => {
  expect(quoting(detail, home)).toBe(shown)
})

test('a credential is hidden wherever an error repeats it', async () => {
  const places = ['http://me:$@proxy', '/?token=$&a=1', 'Bearer $', '"apiKey": "$"', 'MY_SECRET=$', 'got sk-$']
  await fc.assert(
    fc.property(fc.stringMatching(/^[A-Z0-9]{12,40}$/), fc.constantFrom(...places), (secret, place) => {
      expect(quoting(place.replace('$', secret))).not.toContain(secret)
    }),
    { seed: 1 },
  )
})

test('a missing essential fails the capabilities, and a missing extra only says what is off', () => {
  const host = { protocol: 0, pid: 0, opensSessions: false, extras: { titles: true, archive: true, team: true } }
  const check = (missing: string[]) => checkCapabilities({ ...host, missing }, '1.0')
  expect(check([]).ok).toBe(true)
  expect(reportOf([check(['sandboxPolicy.resolve'])], english, '/')).toMatch(
    /✗ capabilities.*no member can start.*use DSH 1\.0.*✓ shell.*✗ confinement.*– links: .*copies the session's id/s,
  )
})
