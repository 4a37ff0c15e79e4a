import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { Engine } from '../engine/engine.ts'
import { runHandlers } from '../engine/run-handlers.ts'
import { move } from './rules/decision.ts'
import { receiveHandIn } from './rules/hand-ins.ts'
import { after, approvedRun, start } from './rules/test-run.ts'

/** An engine as it finds things after a crash: task `a` is on the run's branch, and its hand-in is still open. */
function afterCrash() {
  const [workspace, dataFolder] = [scratchFolder(), scratchFolder()]
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgSign=false']
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: workspace, encoding: 'utf8' }).trim()
  git('init', '--quiet', '--initial-branch', 'main')
  git('commit', '--allow-empty', '--message', 'Start')
  const merged = { onto: git('rev-parse', 'main'), commit: git('commit-tree', '-p', 'main', '-m', 'a', 'main^{tree}') }
  const run = after({ ...approvedRun(), workspace, head: merged.onto }, [
    start('a'),
    receiveHandIn('r-a', 'h', { summary: 'Done' }),
    () => [
      { type: 'hand-in.merged', task: 'a', merged },
      move({ id: 'b' }, 'cancelled'),
      move({ id: 'c' }, 'cancelled'),
    ],
  ])
  git('branch', run.branch, merged.commit)

  vi.stubEnv('DSH_HOME', scratchFolder())
  const engine = new Engine(dataFolder)
  onTestFinished(() => engine.stop())
  const { book } = engine.shop
  book.stage(run, [])
  book.decide('r', () => [{ type: 'gate.closed', gate: 'r-g1' }])
  return { api: runHandlers(engine), book, git, workspace, landed: merged.commit }
}

test.for(['restart', 'skip'])('a task that has landed unrecorded completes, and refuses a %s', async (action) => {
  const { api, book, landed } = afterCrash()
  await expect(api.controlTask({ run: 'r', task: 'a', action })).rejects.toThrow('problem.wrongAction')
  expect(book.get('r').tasks[0].state).toBe('completed')
  expect(book.get('r').head).toBe(landed)
})

test('a run that was delivered unrecorded cannot be discarded', async () => {
  const { api, book, git, landed } = afterCrash()
  git('merge', '--ff-only', landed)
  book.decide('r', () => [{ type: 'run.delivering', delivering: true }])
  await expect(api.discardRun({ run: 'r' })).rejects.toThrow('problem.wrongState')
  expect(book.get('r').phase).toBe('delivered')
})

test('a run whose repository is gone can still be discarded', async () => {
  const { api, book, workspace } = afterCrash()
  fs.rmSync(workspace, { recursive: true })
  await api.discardRun({ run: 'r' })
  expect(book.get('r').phase).toBe('discarded')
})
