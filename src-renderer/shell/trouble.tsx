// When the engine cannot keep, or cannot even open, its data.
import { DatabaseZap, HardDrive } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Refusal } from '#shared/problem.ts'
import { Problems } from '../components/problems.tsx'
import { Sentence } from '../components/sentence.tsx'
import { hrefOf } from '../state/location.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'

export function TroubleBanner(): ReactNode {
  const { t } = useText()
  const trouble = useSnapshot((snapshot) => snapshot.trouble)
  if (!trouble) return null
  return (
    <div role="alert" className="flex items-center justify-center gap-2 border-b bg-bad-soft px-4 py-2">
      <HardDrive aria-hidden className="text-bad" />
      <p className="min-w-0">
        <Sentence message={trouble} />{' '}
        {trouble.key === 'problem.diskFull' && (
          <a href={hrefOf({ screen: 'settings', section: 'storage' })} className="link">
            {t('ui.storage.open')}
          </a>
        )}
      </p>
    </div>
  )
}

export function CannotOpen({ refusal }: { refusal: Refusal }): ReactNode {
  const { t } = useText()
  return (
    <main className="m-auto w-full max-w-xl space-y-3 p-6">
      <DatabaseZap aria-hidden strokeWidth={1.5} className="size-7 text-muted" />
      <h1 className="text-title font-semibold">{t('ui.connection.cannotOpen')}</h1>
      <Problems refusal={refusal} />
    </main>
  )
}
