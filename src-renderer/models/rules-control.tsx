import { clsx } from 'clsx'
import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { NO_CATALOGUE, ruleFlags, type Trial, tryName } from '#shared/models/advice.ts'
import { MODEL_LIMITS, type ModelRule } from '#shared/models/schema.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Problems } from '../components/problems.tsx'
import { Tick } from '../components/tick.tsx'
import { SavingInput } from '../settings/saving-input.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { OrderedList } from './ordered-list.tsx'
import { RoutePicker } from './route-picker.tsx'
import { describeRoute } from './route-text.ts'
import { RuleImport } from './rule-import.tsx'
import { useListSetting } from './use-list-setting.ts'

export function RulesControl({ label }: { label: string }): ReactNode {
  const { t } = useText()
  const { settings, save, refusal } = useListSetting('modelRules')
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue ?? NO_CATALOGUE)
  const [tried, setTried] = useState('')
  const rules = settings.modelRules
  const trial = tried.trim() ? tryName(tried, '', settings, catalogue) : undefined
  const efforts = [...new Set(catalogue.models.flatMap((model) => model.efforts))]
  return (
    <div className="w-full space-y-2">
      <OrderedList
        label={label}
        items={rules}
        nameOf={(number) => t('models.rules.name', { number })}
        flags={ruleFlags(settings, catalogue)}
        marked={trial?.rule}
        onChange={save}
      >
        {(rule, name, update) => <RuleFields rule={rule} name={name} efforts={efforts} onChange={update} />}
      </OrderedList>
      <Problems refusal={refusal} />
      <RuleImport>
        <RuleAdder onAdd={(match) => save([...rules, { match, enabled: true }])} />
      </RuleImport>
      {rules.length > 0 && <NameTrial name={tried} trial={trial} onType={setTried} />}
    </div>
  )
}

interface RuleFieldsProps {
  rule: ModelRule
  name: string
  efforts: string[]
  onChange: (changes: Partial<ModelRule>) => void
}

function RuleFields({ rule, name, efforts, onChange }: RuleFieldsProps): ReactNode {
  const { t } = useText()
  const [isBlank, setBlank] = useState(false)
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Tick
          checked={rule.enabled}
          title={t('models.field.enabled', { name })}
          onTick={(enabled) => onChange({ enabled })}
        >
          <span className="sr-only">{t('models.field.enabled', { name })}</span>
        </Tick>
        <SavingInput
          aria-label={t('models.field.match', { name })}
          maxLength={MODEL_LIMITS.nameLength}
          placeholder={t('models.rules.needsMatch')}
          saved={rule.match}
          isRefused={isBlank}
          onSave={(typed) => {
            setBlank(typed.trim() === '')
            if (typed.trim()) onChange({ match: typed.trim() })
          }}
          className={clsx('field w-44 font-mono', !rule.enabled && 'text-muted line-through')}
        />
        <RoutePicker
          route={rule}
          labels={{ model: t('models.field.model', { name }), effort: t('models.field.effort', { name }) }}
          blank={{ label: t('models.rules.noModel'), efforts }}
          onPick={onChange}
        />
      </div>
      <div className="pl-5.5">
        <SavingInput
          aria-label={t('models.field.note', { name })}
          placeholder={t('models.rules.note')}
          saved={rule.note ?? ''}
          isRefused={false}
          onSave={(note) => onChange({ note: note.trim() || undefined })}
          className="h-6 w-full rounded-md bg-transparent px-2.5 text-small hover:bg-hover"
        />
      </div>
    </>
  )
}

function RuleAdder({ onAdd }: { onAdd: (match: string) => void }): ReactNode {
  const { t } = useText()
  const [match, setMatch] = useState('')
  const add = (): void => {
    onAdd(match.trim())
    setMatch('')
  }
  return (
    <Form onSubmit={add} className="flex min-w-0 grow basis-80 gap-2">
      <input
        aria-label={t('models.rules.newMatch')}
        placeholder={t('models.rules.example')}
        maxLength={MODEL_LIMITS.nameLength}
        spellCheck={false}
        value={match}
        onChange={(event) => setMatch(event.target.value)}
        className="field min-w-0 grow"
      />
      <Button type="submit" icon={Plus} disabled={match.trim() === ''}>
        {t('models.rules.add')}
      </Button>
    </Form>
  )
}

function NameTrial({
  name,
  trial,
  onType,
}: {
  name: string
  trial?: Trial
  onType: (name: string) => void
}): ReactNode {
  const text = useText()
  return (
    <div className="flex items-start gap-3 rounded-lg bg-shade p-2">
      <input
        aria-label={text.t('models.try.label')}
        placeholder={text.t('models.try.label')}
        maxLength={MODEL_LIMITS.nameLength}
        spellCheck={false}
        value={name}
        onChange={(event) => onType(event.target.value)}
        className="field w-44 shrink-0"
      />
      <output
        aria-label={text.t('models.try.result')}
        className="min-w-0 self-center text-small wrap-anywhere text-muted"
      >
        {trial && <strong className="block font-semibold text-ink">{describeRoute(text, trial.route)}</strong>}
        {trial ? trial.reasons.map(text.say).join(' ') : text.t('models.try.hint')}
      </output>
    </div>
  )
}
