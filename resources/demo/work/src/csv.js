const FIELD = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n|$)/y

/** Rows of fields. A quoted field may hold commas, line breaks and doubled quotes. */
export function parseCsv(text) {
  const rows = []
  let row = []
  FIELD.lastIndex = 0
  while (FIELD.lastIndex < text.length || row.length > 0) {
    const match = FIELD.exec(text)
    if (!match) throw new Error(`Row ${rows.length + 1}: a quote is out of place`)
    const [, quoted, plain, separator] = match
    row.push(quoted?.replaceAll('""', '"') ?? plain)
    if (separator === ',') continue
    rows.push(row)
    row = []
  }
  return rows
}
