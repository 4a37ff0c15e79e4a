// The doctor's findings as text that is safe to paste in public.
import manifest from '#package' with { type: 'json' }
import { type DoctorFinding, markOf } from '#shared/dsh.ts'
import type { Message } from '#shared/i18n/message.ts'
import type { Translator } from '#shared/i18n/translate.ts'

const HIDDEN = '…'
const CREDENTIALS = [
  /(?<=:\/\/)[^\s/]+(?=@)/g,
  /(?<=\b(?:bearer|basic) |(?:key|token|secret|password)["']?(?:=|: ?)["']?)[^\s"'&]+/gi,
  /\bsk-[\w*-]+/g,
  /(?=[\w-]*\d)[\w-]{32,}/g,
]

export function reportOf(findings: DoctorFinding[], { say }: Translator, homeFolder: string): string {
  const linesOf = (finding: DoctorFinding): string[] => [
    `${markOf(finding)} ${finding.id}: ${say(withoutQuotes(finding.summary))}`,
    ...(finding.mend ? [`  ${say(withoutQuotes(finding.mend))}`] : []),
    ...(finding.parts ?? []).flatMap(linesOf).map((line) => `  ${line}`),
  ]
  const heading = `${manifest.name} ${manifest.version}, ${process.platform} ${process.arch}`
  const text = withoutHome(findings.flatMap(linesOf).join('\n'), homeFolder)
  return `${heading}\n${CREDENTIALS.reduce((rest, pattern) => rest.replace(pattern, HIDDEN), text)}`
}

/** A provider may repeat a key in any form, and a model may say anything. Only DSH's code for the fault stays. */
function withoutQuotes({ key, params = {} }: Message): Message {
  const code = typeof params.detail === 'string' && /\([A-Z_\d]+\)$/.exec(params.detail)?.[0]
  const hidden = [
    'words',
    'question',
    'reason',
    ...(key === 'gate.error.model' || key === 'gate.tool' ? ['detail'] : []),
  ]
  const quotes = hidden.map((name) => [name, name === 'detail' && code ? `${HIDDEN} ${code}` : HIDDEN] as const)
  return { key, params: { ...params, ...Object.fromEntries(quotes) } }
}

/** Its name is the user's, and may be part of other paths too. */
function withoutHome(text: string, homeFolder: string): string {
  const steps = homeFolder.split(/[/\\]/).map((step) => step.replace(/[$()*+.?[\]^{|}]/g, '\\$&'))
  const name = steps.findLast(Boolean)
  if (!name) return text
  const end = String.raw`(?![\p{L}\p{N}])`
  return text
    .replace(new RegExp(String.raw`${steps.join(String.raw`[/\\]+`)}${end}`, 'giu'), '~')
    .replace(new RegExp(String.raw`(?<=[/\\-])${name}${end}`, 'giu'), HIDDEN)
}
