import { expect, test } from 'vitest'
import { checkPlan } from './check.ts'
import { staff } from './staffing.ts'

test("a review is offered first to a member whose model is not the author's", () => {
  const { plan } = checkPlan({
    goal: 'Test',
    members: [
      { name: 'ana', model: 'flash' },
      { name: 'rex', role: 'reviewer', model: 'Flash' },
      { name: 'ray', role: 'reviewer', model: 'pro' },
    ],
    tasks: [
      { id: 'a', title: 'A' },
      { id: 'check', title: 'Check', kind: 'review', reviews: 'a', objective: 'Look', acceptance: 'Sound' },
    ],
  })
  expect(staff(plan).candidates.get('check')).toEqual(['ray', 'rex'])
})
