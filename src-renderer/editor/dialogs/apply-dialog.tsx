// What an edit will do to its run. It stays true while it is open, though tasks start and end.
import { type ReactNode, useMemo } from 'react'
import { differencesBetween } from '#shared/plan/merge.ts'
import { Button } from '../../components/button.tsx'
import { Section } from '../../components/layout.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { useText } from '../../text/use-text.ts'
import { CappedList, EffectList, FaultList } from '../panel/lists.tsx'
import { apply } from '../state/errands.ts'
import { closeDialog, update, useEditor } from '../state/store.ts'
import { differenceText } from '../words.ts'

/** The list of changes already says these. */
const PLAIN_EFFECTS: ReadonlySet<string> = new Set(['added', 'removed', 'changed'])

export function ApplyDialog(): ReactNode {
  const text = useText()
  const { t } = text
  const { plan, base, run, findings, conflicts, busy, refusal } = useEditor()
  const before = base?.plan ?? plan
  const differences = useMemo(() => differencesBetween(before, plan), [before, plan])
  const effects = findings.effects.filter(({ kind }) => !PLAIN_EFFECTS.has(kind))
  const isDisruptive = effects.some(({ disruptive }) => disruptive)
  return (
    <Modal title={t('editor.apply.title')} onClose={closeDialog}>
      <Section title={t('editor.apply.changes')}>
        {differences.length === 0 && <p className="text-muted">{t('editor.apply.nothing')}</p>}
        <CappedList entries={differences}>{(difference) => differenceText(text, difference, plan, before)}</CappedList>
      </Section>
      {differences.length > 0 && (
        <Section title={t('editor.overview.effects')}>
          <EffectList effects={effects} />
          {!isDisruptive && (
            <p className="text-muted">{t(run?.phase === 'staged' ? 'editor.apply.staged' : 'editor.apply.harmless')}</p>
          )}
        </Section>
      )}
      {findings.faults.length > 0 && (
        <Section title={t('editor.overview.faults')}>
          <FaultList onChoose={closeDialog} />
        </Section>
      )}
      <Problems refusal={refusal} />
      <div className="flex justify-end gap-2 pt-2">
        <Button onClick={closeDialog}>{t('editor.apply.back')}</Button>
        {conflicts.length > 0 ? (
          <Button look="primary" onClick={() => update({ dialog: 'clash' })}>
            {t('editor.clash.open')}
          </Button>
        ) : (
          <Button
            look={isDisruptive ? 'danger' : 'primary'}
            disabled={differences.length === 0 || findings.faults.length > 0}
            busy={busy === 'submit'}
            onClick={apply}
          >
            {t(isDisruptive ? 'editor.apply.anyway' : 'editor.apply.confirm')}
          </Button>
        )}
      </div>
    </Modal>
  )
}
