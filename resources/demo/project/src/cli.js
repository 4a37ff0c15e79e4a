import { formatAmount, parseAmount, sum } from './money.js'

const commands = {
  total: (...amounts) => formatAmount(sum(amounts.map(parseAmount))),
}

const [name, ...args] = process.argv.slice(2)
try {
  if (!Object.hasOwn(commands, name)) throw new Error(`Usage: tally ${Object.keys(commands).join('|')}`)
  console.log(commands[name](...args))
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
