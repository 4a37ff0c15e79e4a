import type { ReactNode } from 'react'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { TextBox } from '../../components/text-box.tsx'
import { useUnsentText } from '../../state/unsent-text.ts'
import { useAction } from '../../state/use-action.ts'

interface ComposerProps {
  /** What is typed is kept under this until it is sent. */
  name: string
  label: string
  action: string
  hint: string
  onSend: (text: string) => Promise<unknown>
  children?: ReactNode
}

export function Composer({ name, label, action, hint, onSend, children }: ComposerProps): ReactNode {
  const [words, setWords] = useUnsentText(name)
  const sending = useAction(() => onSend(words).then(() => setWords('')))
  const send = (): void => void (words.trim() && !sending.busy && sending.start())
  return (
    <div className="space-y-1.5">
      {children}
      <div className="flex items-end gap-2">
        <TextBox label={label} value={words} readOnly={sending.busy} onText={setWords} onEnter={send} />
        <Button disabled={!words.trim()} busy={sending.busy} onClick={send}>
          {action}
        </Button>
      </div>
      <Problems refusal={sending.refusal} />
      <p className="text-small text-muted">{hint}</p>
    </div>
  )
}
