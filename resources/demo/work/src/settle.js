/** Payments that bring every balance to zero. The largest debt pays the largest credit first. */
export function settle(balances) {
  const open = [...balances].map(([name, cents]) => ({ name, cents }))
  const payments = []
  while (open.some(({ cents }) => cents !== 0)) {
    open.sort((a, b) => a.cents - b.cents)
    const [debtor, creditor] = [open[0], open.at(-1)]
    const cents = Math.min(-debtor.cents, creditor.cents)
    if (cents <= 0) throw new Error('The balances do not add up to zero')
    debtor.cents += cents
    creditor.cents -= cents
    payments.push({ from: debtor.name, to: creditor.name, cents })
  }
  return payments
}
