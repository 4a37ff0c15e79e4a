// What a person must see to answer a gate: a failed command's output, refused paths, or findings.
import type { EngineClient } from '#shared/api/api.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { openFindings, waiversOf } from '#shared/run/delivery.ts'
import { describeFailure, type Gate, openGates, taskOfGate } from '#shared/run/gate.ts'
import { passed, taskById } from '#shared/run/lookup.ts'
import { gapsAt } from '#shared/run/phases.ts'
import type { Check, Run } from '#shared/run/run.ts'

/** By gate id. */
export type Evidence = Map<string, string | undefined>

const LINES_SHOWN = 20
const LINE_LENGTH = 300

export async function evidenceOf(engine: EngineClient, run: Run, { t, say }: Translator): Promise<Evidence> {
  const endOf = async (check: Check): Promise<string> => {
    const lines = (await engine.call('getCheckOutput', { check: check.id })).trimEnd().split('\n').slice(-LINES_SHOWN)
    return [say(describeFailure(check)), ...lines.map((line) => line.slice(0, LINE_LENGTH))].join('\n').trimEnd()
  }
  const describe = async (gate: Gate): Promise<string | undefined> => {
    const { subject } = gate
    if ('check' in subject) return endOf(subject.check)
    if (subject.kind === 'proposal') {
      const { faults, effects } = (await import('#shared/run/proposal.ts')).checkChanges(run, subject.changes)
      const summary = taskById(run, subject.task).attempt?.handIns.at(-1)?.submission.summary
      return [summary, ...[...faults, ...effects].map(({ message }) => say(message))].join('\n')
    }
    if (subject.kind === 'plan' && subject.task !== undefined)
      return gapsAt(run, subject.task).map(say).join('\n') || undefined
    if (subject.kind === 'delivery') {
      const flags = run.flags.map(({ kind, path }) => t(`flag.${kind}`, { path }))
      const waivers = waiversOf(run).map(({ command }) => `${t('summary.waivers')}: ${command}`)
      const findings = openFindings(run).map(({ finding }) => `${t('summary.findings')}: ${finding.problem}`)
      return [...flags, ...waivers, ...findings].join('\n') || undefined
    }
    const handIn = run.tasks.find(({ id }) => id === taskOfGate(gate))?.attempt?.handIns.at(-1)
    if (subject.kind === 'acceptance') return handIn?.submission.summary
    if (subject.kind === 'review')
      return handIn?.submission.findings?.map(({ id, severity, problem }) => `${id} ${severity}: ${problem}`).join('\n')
    if (subject.kind !== 'refusals' && subject.kind !== 'taken') return undefined
    if (handIn?.objection?.kind === 'paths')
      return t('cli.refused.paths', { paths: handIn.objection.faults.map(({ path }) => path) })
    if (handIn?.objection?.kind === 'rules')
      return handIn.objection.problems.map(({ message }) => say(message)).join('\n')
    const failure = handIn?.checks.findLast((check) => !passed(check))
    const wasFailing = handIn?.objection?.kind === 'check' && handIn.objection.failsOnBase
    return failure && `${await endOf(failure)}${wasFailing ? `\n${t('check.failsOnBase')}` : ''}`
  }
  return new Map(await Promise.all(openGates(run).map(async (gate) => [gate.id, await describe(gate)] as const)))
}
