// What must be true once the killing is over.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import Database from 'better-sqlite3'
import { landedCommit } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { databaseFileIn } from '../../src-main/store/database.ts'
import { until, type World } from '../support/world.ts'
import { commitsOf, LEDGER, markOf } from './work.ts'

export function assertAllLandedOnce(world: World, runs: Run[]) {
  const tasks = runs.flatMap((run) => run.tasks)
  for (const task of tasks) {
    assert.deepEqual(commitsOf(world, task.id, 'main'), [landedCommit(task)], `${task.id} landed once`)
    assert.equal(world.git('show', `main:${task.id}.txt`), 'good')
    assert.deepEqual(task.earlier, [], `${task.id} took one attempt`)
  }
  const ledger = world.git('show', `main:${LEDGER}`).split('\n').slice(1)
  assert.deepEqual(ledger.toSorted(), tasks.map(({ id }) => id).toSorted())
  const own = world.git('ls-tree', '--name-only', 'main').match(/^own-/gm) ?? []
  assert.equal(own.length, Math.floor(runs.length / 2), "The user's own commits are kept")
}

export function assertNothingDamaged(world: World) {
  assert.equal(world.git('status', '--porcelain'), '', "The user's checkout is clean")
  world.git('fsck', '--full', '--strict')
  // The locks inside a lane's own git folder are cleared by whoever next takes the lane.
  const locks = fs.globSync(['*.lock', 'refs/**/*.lock', 'worktrees/*/locked'], {
    cwd: path.join(world.workspace, '.git'),
  })
  assert.deepEqual(locks, [])
  const database = new Database(databaseFileIn(world.dataFolder))
  assert.equal(database.pragma('integrity_check', { simple: true }), 'ok')
  database.close()
}

export async function assertNoProcessLeft(world: World) {
  const left = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(markOf(world)))
  await until(() => left().length === 0, 'the last process', 10_000).catch(() => assert.deepEqual(left(), []))
}
