// The plan as a whole: what stands in its way, how it will run, and what it will be allowed to do.
import { Shuffle } from 'lucide-react'
import type { ReactNode } from 'react'
import { Section } from '../../components/layout.tsx'
import { useText } from '../../text/use-text.ts'
import { FieldForm } from '../fields/field-form.tsx'
import { goTo, showTasks } from '../state/attention.ts'
import { MOST_OVERLAPS } from '../state/findings.ts'
import { useEditor } from '../state/store.ts'
import { titleOf } from '../words.ts'
import { Frame } from './frame.tsx'
import { CappedList, Commands, EffectList, FaultList, ROW_BUTTON } from './lists.tsx'

export function Overview(): ReactNode {
  const { t } = useText()
  const { faults, effects, criticalPath, peak, overlaps } = useEditor(({ findings }) => findings)
  const plan = useEditor((state) => state.plan)
  const titles = (ids: string[]): string[] => ids.map((id) => titleOf(plan, id))
  return (
    <Frame title={t('editor.plan')}>
      {faults.length > 0 && (
        <Section title={t('editor.overview.faults')}>
          <FaultList onChoose={goTo} />
        </Section>
      )}
      {effects.length > 0 && (
        <Section title={t('editor.overview.effects')}>
          <EffectList effects={effects} />
        </Section>
      )}
      {criticalPath.length > 0 && (
        <>
          <Section title={t('editor.overview.criticalPath', { count: criticalPath.length })}>
            <button
              type="button"
              className={ROW_BUTTON}
              title={t('editor.overview.select')}
              onClick={() => showTasks(criticalPath)}
            >
              <span className="line-clamp-4">{titles(criticalPath).join(' → ')}</span>
            </button>
          </Section>
          <Section title={t('editor.overview.peak')}>
            <p>
              {t('editor.overview.peakTasks', { count: peak.tasks })}{' '}
              {peak.members < peak.tasks && (
                <span className="text-muted">{t('editor.overview.peakMembers', { count: peak.members })}</span>
              )}
            </p>
          </Section>
          <Section title={t('editor.overview.overlaps')}>
            <p className="text-muted">
              {t(
                overlaps.length === 0
                  ? 'editor.overview.noOverlaps'
                  : overlaps.length < MOST_OVERLAPS
                    ? 'editor.overview.takeTurns'
                    : 'editor.overview.manyOverlaps',
                { most: MOST_OVERLAPS },
              )}
            </p>
            <CappedList entries={overlaps}>
              {({ tasks, patterns }) => (
                <button
                  type="button"
                  className={ROW_BUTTON}
                  title={t('editor.overview.select')}
                  onClick={() => showTasks(tasks)}
                >
                  <Shuffle aria-hidden className="mt-0.75 text-muted" />
                  <span className="min-w-0">
                    {titles(tasks).join(' · ')}
                    <code className="block text-muted">{[...new Set(patterns)].join(' · ')}</code>
                  </span>
                </button>
              )}
            </CappedList>
          </Section>
        </>
      )}
      <Section title={t('editor.overview.commands')}>
        <Commands />
      </Section>
      <FieldForm part="plan" name="" omit="goal" />
    </Frame>
  )
}
