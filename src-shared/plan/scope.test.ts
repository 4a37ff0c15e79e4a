import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { normalizePattern, pathMatcher, scopesOverlap } from './scope.ts'

const scope = (inScope: string, ...outOfScope: string[]) => ({ inScope: [inScope], outOfScope })

test.for([
  ['src', 'src/a/b.ts', true],
  ['src', 'src2/a.ts', false],
  ['./', '.github/ci.yml', true],
  ['src/**', 'src/.hidden', true],
  ['src/*.ts', 'src/deep/a.ts', false],
  ['packages/*', 'packages/a/src/b.ts', true],
  ['**/*.{ts,css}', 'a/b.css', true],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
  ['app/(shop)/**', 'app/(shop)/cart.tsx', true],
  ['文档\\', '文档/说明.md', true],
  ['cafe\u0301', 'caf\u00e9/menu', true],
])('%s covers %s: %s', ([pattern, path, covers]) => expect(pathMatcher([normalizePattern(pattern)])(path)).toBe(covers))

test.for([
  [scope('src/**'), scope('src/a.ts'), true],
  [scope('src/a'), scope('src/ab'), false],
  [scope('src/*.ts'), scope('src/*.css'), false],
  [scope('**/*.md'), scope('src/**/*.ts'), false],
  [scope('src', 'src/ui'), scope('src/ui/**'), false],
  [{ inScope: [], outOfScope: [] }, scope('src'), false],
])('%j overlaps %j: %s', ([a, b, overlap]) =>
  expect([scopesOverlap(a, b), scopesOverlap(b, a)]).toEqual([overlap, overlap]),
)

test('scopes that cover the same path always overlap', async () => {
  const joined = (...segments: string[]) =>
    fc.array(fc.constantFrom(...segments), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'))
  const pattern = joined('a', 'ab', 'a.ts', '*', '**', '*.ts', 'a*', '?', '{a,ab}', '{a/a,ab}', '[ab]')
  await fc.assert(
    fc.property(pattern, pattern, joined('a', 'ab', 'a.ts'), (left, right, path) => {
      const bothCover = pathMatcher([left])(path) && pathMatcher([right])(path)
      return !bothCover || scopesOverlap(scope(left), scope(right))
    }),
    { seed: 1, numRuns: 5000 },
  )
})
