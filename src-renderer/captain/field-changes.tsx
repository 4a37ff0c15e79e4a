import type { ReactNode } from 'react'
import { isBlank, type Item } from '#shared/plan/fields.ts'
import { valueText } from '../editor/words.ts'
import { useText } from '../text/use-text.ts'

interface FieldChangesProps<Key> {
  keys: readonly Key[]
  before?: Item
  after?: Item
  labelOf: (key: Key) => string
}

/** For each field, the lines that were taken out and put in. */
export function FieldChanges<Key extends string>({ keys, before, after, labelOf }: FieldChangesProps<Key>): ReactNode {
  const text = useText()
  const linesOf = (value: unknown): Set<string> =>
    new Set(isBlank(value) && value !== false ? [] : [value].flat().map((line) => valueText(text, line)))
  const rows = keys.map((key) => {
    const [was, is] = [linesOf(before?.[key]), linesOf(after?.[key])]
    return (
      <div key={key}>
        <dt className="text-muted">{labelOf(key)}</dt>
        <dd className="whitespace-pre-wrap *:block *:px-1.5 *:py-px *:no-underline">
          {[...was.difference(is)].map((line) => (
            <del key={line} className="bg-bad-soft">
              − {line}
            </del>
          ))}
          {[...is.difference(was)].map((line) => (
            <ins key={line} className="bg-good-soft">
              + {line}
            </ins>
          ))}
          {was.symmetricDifference(is).size === 0 && <span>{text.t('captain.diff.reordered')}</span>}
        </dd>
      </div>
    )
  })
  return <dl className="space-y-1.5 text-small">{rows}</dl>
}
