import { type ComponentProps, type ReactNode, useState } from 'react'
import { isComposing } from '../components/ime.ts'

interface SavingInputProps extends ComponentProps<'input'> {
  saved: string
  isRefused: boolean
  onSave: (typed: string) => void
}

/** Saves on Enter and on leaving, since half a path or half a number is no setting. Escape puts back what is saved. */
export function SavingInput({ saved, isRefused, onSave, ...props }: SavingInputProps): ReactNode {
  const [edit, setEdit] = useState<{ of: string; typed: string }>()
  if (edit && edit.of !== saved) setEdit(undefined)
  const typed = edit?.typed ?? saved
  const save = (): void => {
    if (typed !== saved || isRefused) onSave(typed)
  }
  return (
    <input
      {...props}
      value={typed}
      spellCheck={false}
      aria-invalid={isRefused}
      onChange={(event) => setEdit({ of: saved, typed: event.target.value })}
      onBlur={save}
      onKeyDown={({ key, nativeEvent }) => {
        if (isComposing(nativeEvent)) return
        if (key === 'Enter') save()
        if (key === 'Escape') setEdit(undefined)
      }}
    />
  )
}
