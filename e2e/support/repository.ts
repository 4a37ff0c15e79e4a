import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { scratchFolder } from './scratch.ts'

/** `main` is checked out, and `ahead` is a commit on top of it that adds two files. */
export function newRepository(root = scratchFolder()) {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim()
  git('init', '--quiet', '--initial-branch', 'main')
  const settings = { 'user.name': '李 Test', 'user.email': 'test@example.invalid', 'commit.gpgSign': 'false' }
  for (const setting of Object.entries(settings)) git('config', ...setting)
  git('commit', '--allow-empty', '--message', 'Start')
  for (const file of ['a.txt', 'b.txt']) fs.writeFileSync(path.join(root, file), file)
  git('add', '.')
  git('commit', '--message', 'Ahead')
  const ahead = git('rev-parse', 'HEAD')
  git('reset', '--hard', 'HEAD~')
  return { root, gitDir: path.join(root, '.git'), git, ahead, start: git('rev-parse', 'HEAD') }
}
