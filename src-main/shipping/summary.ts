// A run in Markdown, as the body of a pull request.
import { type Message, message } from '#shared/i18n/message.ts'
import { openFindings, waiversOf } from '#shared/run/delivery.ts'
import { acceptedHandIn } from '#shared/run/lookup.ts'
import { finalVerdicts, tokensIn, usageOf } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'

const LONGEST_BODY = 60_000

/** A model's words must not load an image, mention a person or close an issue. The joiner breaks the last two. */
function asText(words: string): string {
  return words
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&]/g, '\\$&')
    .replace(/[@#]|:(?=\/\/)/g, '$&\u2060')
}

export function summaryOf(run: Run, say: (message: Message) => string): string {
  const section = (title: Message, items: string[]): string[] =>
    items.length > 0 ? [`## ${say(title)}`, items.map((item) => `- ${asText(item)}`).join('\n')] : []
  const short = (commit: string): string => commit.slice(0, 7)
  const done = run.tasks.flatMap((task) => {
    const summary = task.state === 'completed' ? acceptedHandIn(task)?.submission.summary : undefined
    return summary === undefined ? [] : `${task.title}: ${summary.slice(0, 500)}`
  })
  const passes = finalVerdicts(run).filter(({ pass }) => pass)
  const usage = usageOf(run.tasks)
  // What a reader must not miss comes first, since the end may be cut.
  return [
    asText(run.goal),
    ...section(
      message('summary.checks', { commit: short(run.head) }),
      passes.map(({ command }) => command),
    ),
    ...section(
      message('summary.waivers'),
      waiversOf(run).map(({ command, commit }) => `${command} (${short(commit)})`),
    ),
    ...section(
      message('summary.flags'),
      run.flags.map(({ kind, path }) => say(message(`flag.${kind}`, { path }))),
    ),
    ...section(
      message('summary.findings'),
      openFindings(run).map(({ finding }) => `${finding.severity}: ${finding.problem}`),
    ),
    ...section(
      message('summary.skipped'),
      run.tasks.filter(({ state }) => state === 'cancelled').map(({ title }) => title),
    ),
    ...section(message('summary.tasks'), done),
    say(message('summary.cost', { calls: usage.calls, tokens: tokensIn(usage) })),
  ]
    .join('\n\n')
    .slice(0, LONGEST_BODY)
}
