// The template and the tier of a run, and why that tier.
import { ChevronDown } from 'lucide-react'
import { Popover } from 'radix-ui'
import type { ReactNode } from 'react'
import type { Charter } from '#shared/run/charter.ts'
import { Fact, Facts } from '../gates/facts.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

export function CharterFacts({ team, template, profile, tier, reasons = [], artifactsOnly }: Charter): ReactNode {
  const { t, say } = useText()
  const tierName = tier && t(`templates.tier.${tier}`)
  const line = joinFacts(
    team?.name,
    template,
    profile,
    tierName && t('captain.charter.tier', { tier: tierName }),
    artifactsOnly && t('captain.charter.artifactsOnly'),
  )
  if (reasons.length === 0) return line && <span>{line}</span>
  return (
    <Popover.Root>
      <Popover.Trigger
        title={t('captain.charter.title')}
        className="-my-1 flex items-center gap-0.5 rounded-sm py-1 hover:text-ink"
      >
        {line}
        <ChevronDown aria-hidden className="size-3" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t('captain.charter.title')}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating max-w-sm p-3"
        >
          <Facts>
            {template && <Fact label={t('templates.label')}>{template}</Fact>}
            {profile && <Fact label={t('templates.profile')}>{profile}</Fact>}
            {tierName && <Fact label={t('templates.tier.label')}>{tierName}</Fact>}
            <Fact label={t('captain.charter.why')}>
              <ul className="space-y-0.5">
                {reasons.map((reason, index) => (
                  <li key={index}>{say(reason)}</li>
                ))}
              </ul>
            </Fact>
          </Facts>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
