import { split } from './split.js'

/** For each person, what they paid less their shares. Positive: they are owed. */
export function balancesOf(expenses) {
  const balances = new Map()
  const add = (name, cents) => balances.set(name, (balances.get(name) ?? 0) + cents)
  for (const { cents, paidBy, sharedBy } of expenses) {
    add(paidBy, cents)
    split(cents, sharedBy.length).forEach((share, index) => add(sharedBy[index], -share))
  }
  return balances
}
