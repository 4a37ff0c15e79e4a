import { parseCsv } from './csv.js'
import { parseAmount } from './money.js'

/** Expenses from a spreadsheet with the columns: what, amount, paid by, shared by. */
export function readExpenses(text) {
  const [, ...rows] = parseCsv(text)
  return rows.map(([what, amount, paidBy, sharedBy], index) => {
    try {
      if (!paidBy || !sharedBy) throw new Error('Say who paid and who shares')
      return { what, cents: parseAmount(amount), paidBy, sharedBy: sharedBy.split(';') }
    } catch (error) {
      throw new Error(`Row ${index + 2}: ${error.message}`, { cause: error })
    }
  })
}
