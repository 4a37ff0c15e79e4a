// Money is whole cents everywhere. Text is only for input and output.

export function parseAmount(text) {
  const match = /^(\d+)(?:\.(\d\d))?$/.exec(text.trim())
  if (!match) throw new Error(`Not an amount: ${text}`)
  return Number(match[1]) * 100 + Number(match[2] ?? 0)
}

export function formatAmount(cents) {
  return (cents / 100).toFixed(2)
}

export function sum(amounts) {
  return amounts.reduce((total, cents) => total + cents, 0)
}
