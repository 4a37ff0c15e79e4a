import type { ReactNode } from 'react'
import { useText } from '../text/use-text.ts'
import { DemoCard } from './demo-card.tsx'
import { DshCard } from './dsh-card.tsx'

const STEPS = ['plan', 'work', 'deliver'] as const

export function HomeScreen(): ReactNode {
  const { t } = useText()
  return (
    <div className="flex h-full overflow-y-auto">
      <div className="m-auto w-full max-w-4xl space-y-8 px-8 pt-8 pb-16">
        <header className="space-y-2">
          <h1 className="text-display font-semibold tracking-tight">{t('ui.home.title')}</h1>
          <p className="max-w-2xl text-title text-balance text-muted">{t('ui.home.lead')}</p>
        </header>
        <div className="grid grid-cols-2 gap-4">
          <DshCard />
          <DemoCard />
        </div>
        <ol className="grid grid-cols-3 gap-6">
          {STEPS.map((step, index) => (
            <li key={step} className="space-y-1 border-t-2 pt-3">
              <p className="font-semibold">
                <span className="mr-2 text-muted">{index + 1}</span>
                {t(`ui.home.step.${step}.title`)}
              </p>
              <p className="text-muted">{t(`ui.home.step.${step}.text`)}</p>
            </li>
          ))}
        </ol>
      </div>
    </div>
  )
}
