import type { ReactNode } from 'react'
import { Button } from '../components/button.tsx'
import { Segmented } from '../components/segmented.tsx'
import { useText } from '../text/use-text.ts'
import { editDraft, useDraft } from './draft.ts'
import { PathField } from './path-field.tsx'
import starterPlan from './starter-plan.yaml?raw'

const SOURCES = ['file', 'text'] as const

export function PlanChoice({ repository }: { repository: string }): ReactNode {
  const { t } = useText()
  const { source, file, text } = useDraft()
  return (
    <section className="space-y-2">
      <div className="flex items-end justify-between gap-4">
        <div>
          <h2 className="font-semibold">{t('ui.newRun.plan')}</h2>
          <p className="text-muted">{t('ui.newRun.planHint')}</p>
        </div>
        <Segmented
          label={t('ui.newRun.sourceLabel')}
          value={source}
          options={SOURCES.map((value) => ({ value, label: t(`ui.newRun.source.${value}`) }))}
          onChange={(value) => editDraft({ source: value })}
        />
      </div>
      {source === 'file' ? (
        <PathField wanted="file" path={file} startIn={repository} onChange={(path) => editDraft({ file: path })} />
      ) : (
        <PlanText text={text} />
      )}
      {text === '' && (source === 'text' || file === '') && (
        <Button look="quiet" onClick={() => editDraft({ source: 'text', text: starterPlan })}>
          {t('ui.newRun.starter')}
        </Button>
      )}
    </section>
  )
}

/** Lines are numbered because faults are reported by line. */
function PlanText({ text }: { text: string }): ReactNode {
  const { t } = useText()
  const lines = text.split('\n')
  return (
    <div className="flex max-h-88 items-start overflow-y-auto rounded-md border border-edge bg-card outline-offset-1 outline-active focus-within:outline-2">
      <pre aria-hidden className="min-w-9 shrink-0 py-2 pr-3 text-right text-muted select-none">
        {lines.map((_, index) => index + 1).join('\n')}
      </pre>
      <textarea
        aria-label={t('ui.newRun.planText')}
        placeholder={t('ui.newRun.planPlaceholder')}
        value={text}
        rows={Math.max(10, lines.length + 1)}
        wrap="off"
        spellCheck={false}
        onChange={(event) => editDraft({ text: event.target.value })}
        className="min-w-0 grow resize-none overflow-y-hidden py-2 font-mono text-code outline-none"
      />
    </div>
  )
}
