import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { MIGRATIONS } from './migrations.ts'
import { Preferences } from './preferences.ts'

test.each([
  [{ mostTasks: '1,000' }, /mostTasks.*expected\.number/],
  [{ theme: 'Dark' }, /theme.*system, light, dark/],
  [{ defaultRoute: { modle: 'x' } }, /defaultRoute\.modle.*unknown/],
  [{ modelRules: [{ match: '*', reasoningEffort: 'max' }] }, /modelRules\[0\]\.reasoningEffort.*unknown/],
  [{ colour: 'red' }, /colour.*unknown/],
])('%j is refused by its name, and nothing is saved', (changes, cause) => {
  const database = new Database(':memory:').exec(MIGRATIONS.join(';'))
  expect(() => new Preferences(database).save({ askBudget: 1, ...changes })).toThrow(cause)
  expect(new Preferences(database).settings.askBudget).toBe(5)
})
