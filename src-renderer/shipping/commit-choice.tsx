import type { ReactNode } from 'react'
import { Section } from '../components/layout.tsx'
import { Segmented } from '../components/segmented.tsx'
import { TextBox } from '../components/text-box.tsx'
import { useText } from '../text/use-text.ts'
import type { FormPartProps } from './destination-choice.tsx'
import { commitsOf } from './wishes.ts'

export function CommitChoice({ form, choices, onChange }: FormPartProps): ReactNode {
  const { t } = useText()
  if (choices.commits.length === 0) return null
  return (
    <Section title={t('ui.ship.commits')}>
      <Segmented
        label={t('ui.ship.commits')}
        value={form.squash ? 'squashed' : 'each'}
        options={[
          { value: 'each', label: t('ui.ship.each') },
          { value: 'squashed', label: t('ui.ship.squashed') },
        ]}
        onChange={(value) => onChange({ squash: value === 'squashed' })}
      />
      <div className="space-y-1.5 font-mono text-code leading-5">
        {commitsOf(form, choices).map(({ commit, message }, index) => (
          <TextBox
            key={commit}
            label={form.squash ? t('ui.ship.message') : t('ui.ship.messageOf', { number: index + 1 })}
            // An emptied field keeps the commit's own message.
            placeholder={message}
            value={form.messages[commit] ?? message.trim()}
            onText={(typed) => onChange({ messages: { ...form.messages, [commit]: typed } })}
          />
        ))}
      </div>
    </Section>
  )
}
