// How a goal becomes a plan: by the captain alone, or from a template with its tier and profile.
import type { ReactNode } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Tier } from '#shared/run/charter.ts'
import type { TemplateSummary, TierAdvice } from '#shared/templates.ts'
import { Disclosure } from '../components/disclosure.tsx'
import { Problems } from '../components/problems.tsx'
import { Segmented } from '../components/segmented.tsx'
import { Tick } from '../components/tick.tsx'
import { chooseTemplate, editDraft, useDraft } from '../new-run/draft.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { usePreview, useTemplates } from './use-templates.ts'

export function TemplateChoice({ repository }: { repository: string }): ReactNode {
  const { t } = useText()
  const name = useDraft((draft) => draft.template)
  const { value: list, refusal } = useTemplates()
  const template = list?.templates.find((one) => one.name === name)
  return (
    <div className="space-y-3 pt-2">
      <Row label={t('templates.label')}>
        <select
          aria-label={t('templates.label')}
          title={list && t('templates.folder', { folder: list.folder })}
          value={name ?? ''}
          onChange={({ target }) => chooseTemplate(target.value || undefined)}
          className="field w-72 max-w-full"
        >
          <option value="">{t('templates.none')}</option>
          {list?.templates.map((one) => (
            <option key={one.name} value={one.name}>
              {joinFacts(one.name, !one.isBuiltIn && t('templates.yours'))}
            </option>
          ))}
          {/* Its file has gone or is broken. Staging says which. */}
          {name !== undefined && !template && <option>{name}</option>}
        </select>
        <p className="line-clamp-3 text-muted">{name === undefined ? t('templates.noneAbout') : template?.about}</p>
      </Row>
      {template ? <Options key={name} template={template} repository={repository} /> : <DocumentsOnly />}
      <Problems refusal={refusal} />
      {list && list.problems.length > 0 && (
        // Folded, since they do not hold up the run that is being made.
        <Row>
          <Disclosure summary={t('templates.unreadable')}>
            <Problems refusal={new Refusal('input', list.problems)} />
          </Disclosure>
        </Row>
      )}
    </div>
  )
}

function Row({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[5rem_1fr] items-baseline gap-x-3">
      <span className="text-muted">{label}</span>
      <div className="min-w-0 space-y-1">{children}</div>
    </div>
  )
}

function Options({ template, repository }: { template: TemplateSummary; repository: string }): ReactNode {
  const { t } = useText()
  const profile = useDraft((draft) => draft.profile)
  const hasTeam = useDraft((draft) => draft.team !== undefined)
  const { value: preview, refusal } = usePreview(template.name, repository)
  return (
    <>
      {template.tiers.length > 0 && <TierRow tiers={template.tiers} advice={preview?.advice} />}
      {template.profiles.length > 0 && (
        <Row label={t('templates.profile')}>
          <select
            aria-label={t('templates.profile')}
            value={profile ?? ''}
            onChange={({ target }) => editDraft({ profile: target.value || undefined })}
            className="field w-72 max-w-full"
          >
            <option value="">{t('templates.noProfile')}</option>
            {template.profiles.map(({ name, about }) => (
              <option key={name} value={name}>
                {joinFacts(name, about)}
              </option>
            ))}
          </select>
        </Row>
      )}
      {preview && !refusal && (
        <>
          {!hasTeam && (
            <Row label={t('templates.team')}>
              <p>{joinFacts(...preview.members)}</p>
            </Row>
          )}
          <Row label={t('templates.tasks')}>
            <Disclosure summary={t('templates.taskCount', { count: preview.tasks.length })}>
              <ol className="list-inside list-decimal gap-6 text-muted md:columns-2">
                {preview.tasks.map((title, index) => (
                  <li key={index}>{title}</li>
                ))}
              </ol>
            </Disclosure>
            {preview.hasBlanks && <p className="text-muted">{t('templates.hasBlanks')}</p>}
          </Row>
        </>
      )}
      <DocumentsOnly isForced={preview?.isAlwaysDocuments} />
      <Problems refusal={refusal} />
    </>
  )
}

function TierRow({ tiers, advice }: { tiers: TemplateSummary['tiers']; advice?: TierAdvice }): ReactNode {
  const { t, say } = useText()
  const chosen = useDraft((draft) => draft.tier)
  const mustChoose = useSnapshot(({ settings }) => settings.tierGate === 'hard')
  const tier = chosen ?? (mustChoose ? undefined : advice?.tier)
  return (
    <Row label={t('templates.tier.label')}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Segmented<Tier | ''>
          label={t('templates.tier.label')}
          value={tier ?? ''}
          options={tiers.map(({ name }) => ({ value: name, label: t(`templates.tier.${name}`) }))}
          onChange={(value) => editDraft({ tier: value || undefined })}
        />
        <span className="text-muted">
          {tier ? tiers.find(({ name }) => name === tier)?.about : mustChoose && t('templates.tier.choose')}
        </span>
      </div>
      {advice && (
        <output className="block text-muted">
          <span className="text-ink">
            {t('templates.tier.suggested', { tier: t(`templates.tier.${advice.tier}`) })}
          </span>{' '}
          {advice.reasons.map(say).join(' ')}
        </output>
      )}
    </Row>
  )
}

function DocumentsOnly({ isForced }: { isForced?: boolean }): ReactNode {
  const { t } = useText()
  const chosen = useDraft((draft) => draft.artifactsOnly)
  const usual = useSnapshot(({ settings }) => settings.artifactsOnly)
  return (
    <Row>
      <fieldset disabled={isForced} className="w-fit disabled:text-muted">
        <Tick checked={isForced || (chosen ?? usual)} onTick={(artifactsOnly) => editDraft({ artifactsOnly })}>
          {t('templates.documentsOnly')}
        </Tick>
      </fieldset>
    </Row>
  )
}
