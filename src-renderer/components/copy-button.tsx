import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { invoke } from '../state/commands.ts'
import { useText } from '../text/use-text.ts'
import { IconButton } from './button.tsx'

/** Shows a tick from the copy until the focus moves on. */
export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const { t } = useText()
  const [isCopied, setCopied] = useState(false)
  const perform = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(true))
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? t('ui.common.copied') : label}
      onClick={() => invoke({ id: `copy ${text}`, label, icon: Copy, perform })}
      onBlur={() => setCopied(false)}
    />
  )
}
