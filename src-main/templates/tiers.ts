// Which tier suits a goal and a repository, and why.
import { message } from '#shared/i18n/message.ts'
import { type Tier, TIERS } from '#shared/run/charter.ts'
import type { TierAdvice } from '#shared/templates.ts'
import type { Variant } from './schema.ts'
import { entryOf, type Template } from './template.ts'

export interface CodeSize {
  files: number
  bytes: number
}

const SMALL: CodeSize = { files: 80, bytes: 400_000 }
const LARGE: CodeSize = { files: 500, bytes: 5_000_000 }

/** Those that the template has, lightest first. */
export function tiersOf({ tiers }: Template): [Tier, Variant][] {
  return TIERS.flatMap((tier): [Tier, Variant][] => {
    const variant = entryOf(tiers, tier)
    return variant ? [[tier, variant]] : []
  })
}

/** Undefined for a template without tiers. */
export function adviseTier(template: Template, goal: string, size: CodeSize | undefined): TierAdvice | undefined {
  const words = template.risks.flatMap(([, subject]) => subject.flatMap((word) => mention(word, goal) ?? [])[0] ?? [])
  const scale = !size ? 'unknown' : exceeds(size, LARGE) ? 'large' : exceeds(size, SMALL) ? 'medium' : 'small'
  const isRisky = words.length >= (scale === 'large' ? 1 : 2)
  const wanted = isRisky ? 'strict' : words.length === 0 && scale === 'small' ? 'quick' : 'standard'

  const offered = tiersOf(template).map(([tier]) => tier)
  const tier = offered.find((one) => TIERS.indexOf(one) >= TIERS.indexOf(wanted)) ?? offered.at(-1)
  const reasons = [
    words.length > 0 ? message('templates.why.risks', { words }) : message('templates.why.noRisk'),
    message(
      `templates.why.${scale}`,
      size && { size: message('templates.why.size', { count: size.files, kilobytes: Math.ceil(size.bytes / 1000) }) },
    ),
  ]
  return tier && { tier, reasons }
}

function exceeds(size: CodeSize, limit: CodeSize): boolean {
  return size.files > limit.files || size.bytes > limit.bytes
}

/** As the goal has it. A Latin word counts whole or in the plural, and with a final `*` as a stem: "auth" is not in "author". */
function mention(word: string, goal: string): string | undefined {
  const stem = RegExp.escape(word.normalize('NFKC').replace(/\*$/, ''))
  const pattern = /^\w/.test(word) ? `(?<![a-z])${stem}${word.endsWith('*') ? '[a-z]*' : 's?(?![a-z])'}` : stem
  return new RegExp(pattern, 'i').exec(goal.normalize('NFKC'))?.[0]
}
