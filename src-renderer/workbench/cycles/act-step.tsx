import { Lightbulb } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type CycleProposal, proposalSchema } from '#shared/workbench/cycles.ts'
import type { RunFacts } from '#shared/workbench/run-facts.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { Section } from '../../components/layout.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { TextBox } from '../../components/text-box.tsx'
import { call } from '../../engine/connection.ts'
import type { RecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { Composer } from './composer.tsx'
import { mistakesIn } from './lessons.ts'
import type { StoredCycle } from './moves.ts'
import { ProposalList } from './suggestions.tsx'

interface ActStepProps {
  cycle: StoredCycle
  edit: RecordEdit<'cycle'>
  facts?: RunFacts
}

export function ActStep({ cycle, edit, facts }: ActStepProps): ReactNode {
  const text = useText()
  const { t } = text
  const [kind, setKind] = useState<CycleProposal['kind']>('lesson')
  const { id, phase } = cycle
  if (phase !== 'act' && phase !== 'done') return <p className="text-muted">{t('cycles.act.notYet')}</p>
  if (phase === 'done')
    return (
      <>
        <Section title={t('cycles.act.retrospective')}>
          <p className="whitespace-pre-wrap">{cycle.retrospective}</p>
        </Section>
        <ProposalList cycle={cycle} />
      </>
    )

  const propose = (proposal: CycleProposal): Promise<void> => call('proposeFromCycle', { cycle: id, ...proposal })
  const mistakes = facts ? mistakesIn(text, cycle, facts) : []
  return (
    <>
      <Section title={t('cycles.act.retrospective')}>
        <TextBox
          label={t('cycles.act.retrospective')}
          placeholder={t('cycles.act.prompt')}
          style={{ minHeight: '4.5rem' }}
          value={edit.value.retrospective}
          onText={(retrospective) => edit.set({ retrospective })}
        />
        {edit.isDirty && <EditBar edit={edit} />}
      </Section>
      {mistakes.length > 0 && (
        <Section title={t('cycles.act.learn')}>
          <ul className="space-y-1.5">
            {mistakes.map(({ key, what, lesson }) => (
              <li key={key} className="flex items-center gap-3">
                <p className="line-clamp-2 min-w-0 grow">{what}</p>
                <CommandButton
                  command={{
                    id: `lesson ${id} ${key}`,
                    label: t('cycles.act.makeLesson'),
                    icon: Lightbulb,
                    hint: lesson,
                    perform: () => propose({ kind: 'lesson', text: lesson, fact: key }),
                  }}
                />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title={t('cycles.act.proposals')}>
        <ProposalList cycle={cycle} />
        <Composer
          name={`proposal ${id}`}
          label={t(`cycles.act.write.${kind}`)}
          action={t('cycles.act.propose')}
          hint={t('cycles.act.hint')}
          onSend={(words) => propose({ kind, text: words })}
        >
          <Segmented
            label={t('cycles.act.kind')}
            value={kind}
            options={proposalSchema.shape.kind.options.map((value) => ({ value, label: t(`cycles.act.${value}`) }))}
            onChange={setKind}
          />
        </Composer>
      </Section>
    </>
  )
}
