import { type ReactNode, useState } from 'react'
import { Button } from '../components/button.tsx'
import { Segmented } from '../components/segmented.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { SaveTemplate } from '../templates/save-template.tsx'
import { TemplateChoice } from '../templates/template-choice.tsx'
import { formatMoment, joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { editDraft, useDraft } from './draft.ts'
import { GoalBox } from './goal-box.tsx'
import { PathField } from './path-field.tsx'
import starterPlan from './starter-plan.yaml?raw'
import { TeamChoice } from './team-choice.tsx'

const SOURCES = ['goal', 'blank', 'file', 'text', 'run'] as const

export function PlanChoice({ repository }: { repository: string }): ReactNode {
  const { t } = useText()
  const { source, file, text, run } = useDraft()
  // Only on arrival: the arrow keys pass through this choice on their way to another.
  const [opensOnGoal, setOpensOnGoal] = useState(repository !== '')
  return (
    <section className="space-y-2">
      <div className="space-y-2 max-md:overflow-x-auto">
        <div>
          <h2 className="font-semibold">{t('ui.newRun.plan')}</h2>
          <p className="text-muted">{t('goalForm.hint')}</p>
        </div>
        <Segmented
          label={t('ui.newRun.sourceLabel')}
          value={source}
          options={SOURCES.map((value) => ({
            value,
            label: t(value === 'goal' ? 'goalForm.source' : `ui.newRun.source.${value}`),
          }))}
          onChange={(value) => {
            setOpensOnGoal(false)
            editDraft({ source: value })
          }}
        />
      </div>
      {source === 'goal' && (
        <>
          <GoalBox takesFocus={opensOnGoal} />
          <TeamChoice />
          <TemplateChoice repository={repository} />
        </>
      )}
      {source === 'blank' && <p className="text-muted">{t('editor.start.blankHint')}</p>}
      {source === 'file' && (
        <PathField wanted="file" path={file} startIn={repository} onChange={(path) => editDraft({ file: path })} />
      )}
      {source === 'text' && <PlanText text={text} />}
      {source === 'run' && <EarlierRun run={run} />}
      {source === 'run' && run !== '' && <SaveTemplate run={run} />}
      {text === '' && source !== 'run' && source !== 'goal' && (source !== 'file' || file === '') && (
        <Button look="quiet" onClick={() => editDraft({ source: 'text', text: starterPlan })}>
          {t('ui.newRun.starter')}
        </Button>
      )}
    </section>
  )
}

function EarlierRun({ run }: { run: string }): ReactNode {
  const text = useText()
  const { t } = text
  const runs = useSnapshot((snapshot) => snapshot.runs)
  if (runs.length === 0) return <p className="text-muted">{t('editor.start.noRuns')}</p>
  return (
    <select
      aria-label={t('ui.newRun.source.run')}
      value={run}
      onChange={({ target }) => editDraft({ run: target.value })}
      className="field w-full"
    >
      <option value="">{t('editor.start.chooseRun')}</option>
      {runs.map(({ id, goal, workspace, createdAt }) => (
        <option key={id} value={id}>
          {joinFacts(goal, lastSegment(workspace), formatMoment(text, createdAt))}
        </option>
      ))}
    </select>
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
