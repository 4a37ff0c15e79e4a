// Searching and paging, as each of the board's lists does it.
import type { Paged } from '#shared/api/board.ts'
import { foldName } from '#shared/text.ts'

/** Each word of the query must be in one of the item's texts. */
export function matcher<Item>(query: string, textsOf: (item: Item) => (string | undefined)[]): (item: Item) => boolean {
  const words = foldName(query).split(/\s+/).filter(Boolean)
  if (words.length === 0) return () => true
  return (item) => {
    const text = foldName(textsOf(item).join('\n'))
    return words.every((word) => text.includes(word))
  }
}

export function pagesOf<Group extends string, Item, Row>(
  names: readonly Group[],
  groups: Partial<Record<Group, Item[]>>,
  most: number,
  rowOf: (item: Item) => Row,
): Record<Group, Paged<Row>> {
  const pageOf = (items: Item[] = []): Paged<Row> => ({ total: items.length, rows: items.slice(0, most).map(rowOf) })
  return Object.fromEntries(names.map((name) => [name, pageOf(groups[name])])) as Record<Group, Paged<Row>>
}
