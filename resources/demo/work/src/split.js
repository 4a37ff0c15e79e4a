/** Equal shares in cents. What does not divide goes to the first sharers, a cent each. */
export function split(cents, sharers) {
  const share = Math.trunc(cents / sharers)
  const leftOver = Math.abs(cents % sharers)
  return Array.from({ length: sharers }, (_, index) => share + (index < leftOver ? Math.sign(cents) : 0))
}
