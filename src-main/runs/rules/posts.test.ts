import { expect, test } from 'vitest'
import { postFromMember } from './posts.ts'
import { after, approvedRun, start } from './test-run.ts'

test('a post that the bridge repeats is stored once', () => {
  const run = after(approvedRun(), [start('a'), start('b')])
  const note = postFromMember('r-a', 'note', 'Half way')
  const message = postFromMember('r-a', 'message', 'Half way', run.tasks[1])
  const { posts } = after(run, [note, note, message, message, note])
  expect(posts.map(({ kind }) => kind)).toEqual(['note', 'message', 'note'])
})
