import { type ReactNode, useCallback, useState } from 'react'
import { onDemand } from '../../components/on-demand.tsx'
import { useText } from '../../text/use-text.ts'

const Drawer = onDemand(() => import('./drawer.tsx'))

export function DeepDiveButton(): ReactNode {
  const { t } = useText()
  const [isOpen, setOpen] = useState(false)
  const close = useCallback(() => setOpen(false), [])
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        className="hover:text-ink max-md:ml-auto"
        onClick={() => setOpen(true)}
      >
        {t('deepDive.title')}
      </button>
      {isOpen && <Drawer onClose={close} />}
    </>
  )
}
