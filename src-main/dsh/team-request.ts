// What a person typed after `/team`.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { TIERS } from '#shared/run/charter.ts'

const OPTIONS = ['template', 'tier', 'profile'] as const
type Options = Partial<Record<(typeof OPTIONS)[number], string>>

type TeamRequest = { kind: 'usage' | 'status' } | { kind: 'goal'; goal: string; options: Options }

const WORDS = new Map<string, 'usage' | 'status'>([
  ['', 'usage'],
  ['help', 'usage'],
  ['--help', 'usage'],
  ['帮助', 'usage'],
  ['status', 'status'],
  ['状态', 'status'],
])

// Typing two hyphens gives a dash on a Mac, and full-width ones under a Chinese input method.
const OPTION = /^(?:--|—{1,2}|－－)([a-z]+)(?:=|\s+|$)/i
const VALUE = /^(?:["“]([^"”]+)["”]|([^\s\-—－]\S*))\s*/

/** Options come first. From the first other word on, everything is the goal. */
export function parseTeamRequest(input: string): TeamRequest {
  let rest = input.trim()
  const kind = WORDS.get(rest.toLowerCase())
  if (kind) return { kind }
  const options: Options = {}
  for (let found = OPTION.exec(rest); found; found = OPTION.exec(rest)) {
    const option = `--${found[1]}`
    const name = OPTIONS.find((known) => `--${known}` === option.toLowerCase())
    if (!name) throw new Refusal('input', message('teamCommand.unknownOption', { option }))
    const value = VALUE.exec(rest.slice(found[0].length))
    if (!value) throw new Refusal('input', message('teamCommand.noValue', { option }))
    options[name] = value[1] ?? value[2]
    rest = rest.slice(found[0].length + value[0].length)
  }
  options.tier &&= options.tier.toLowerCase()
  if (options.tier && !TIERS.some((tier) => tier === options.tier))
    throw new Refusal('input', message('teamCommand.unknownTier', { tier: options.tier, tiers: TIERS }))
  if (!rest) throw new Refusal('input', message('teamCommand.noGoal'))
  return { kind: 'goal', goal: rest, options }
}
