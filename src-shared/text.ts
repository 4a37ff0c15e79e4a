/** For comparing what people type, in which neither case nor full-width letters make a difference. */
export const foldName = (text: string): string => text.normalize('NFKC').toLowerCase()

/** Never through the middle of a character. */
export function cut(text: string, length: number, mark = '…'): string {
  return text.length > length ? text.slice(0, length).toWellFormed() + mark : text
}
