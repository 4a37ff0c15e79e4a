import { Plus, X } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { Button, IconButton } from '../components/button.tsx'
import { Tick } from '../components/tick.tsx'
import { TextBox } from '../components/text-box.tsx'
import { useText } from '../text/use-text.ts'

export interface CommandRow {
  key: number
  command: string
  isExclusive: boolean
}

interface CommandRowsProps {
  list: 'prepare' | 'checks'
  rows: CommandRow[]
  onChange: (rows: CommandRow[]) => void
}

/** Commands in the order that they run. Enter starts the next one. */
export function CommandRows({ list, rows, onChange }: CommandRowsProps): ReactNode {
  const { t } = useText()
  const [added, setAdded] = useState<number>()
  const addButton = useRef<HTMLButtonElement>(null)
  const addAt = (index: number): void => {
    const key = Math.max(-1, ...rows.map((row) => row.key)) + 1
    setAdded(key)
    onChange(rows.toSpliced(index, 0, { key, command: '', isExclusive: false }))
  }
  const removeAt = (index: number): void => {
    onChange(rows.toSpliced(index, 1))
    addButton.current?.focus()
  }
  return (
    <div className="space-y-1">
      {rows.map((row, index) => {
        const label = t(`ui.setup.${list}.row`, { number: index + 1 })
        return (
          <div key={row.key} className="flex items-center gap-2">
            <div className="min-w-0 grow font-mono text-code leading-5">
              <TextBox
                // oxlint-disable-next-line jsx-a11y/no-autofocus -- the person has just asked for this field
                autoFocus={row.key === added}
                label={label}
                spellCheck={false}
                value={row.command}
                onText={(command) => onChange(rows.with(index, { ...row, command }))}
                onEnter={() => addAt(index + 1)}
              />
            </div>
            {list === 'checks' && (
              <Tick
                title={t('ui.setup.exclusiveHint')}
                checked={row.isExclusive}
                onTick={(isExclusive) => onChange(rows.with(index, { ...row, isExclusive }))}
              >
                <span className="text-small whitespace-nowrap">{t('ui.setup.exclusive')}</span>
              </Tick>
            )}
            <IconButton
              icon={X}
              label={t('ui.setup.remove', { command: row.command || label })}
              onClick={() => removeAt(index)}
            />
          </div>
        )
      })}
      <Button
        ref={addButton}
        look="quiet"
        icon={Plus}
        className="px-1.5! text-small"
        onClick={() => addAt(rows.length)}
      >
        {t(`ui.setup.${list}.add`)}
      </Button>
    </div>
  )
}
