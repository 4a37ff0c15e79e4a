// What a person must see to answer a gate: a failed command's output, refused paths, or findings.
import type { Message } from '#shared/i18n/message.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { openFindings, waiversOf } from '#shared/run/delivery.ts'
import { describeFailure, type Gate, openGates, taskOfGate } from '#shared/run/gate.ts'
import { passed, taskById } from '#shared/run/lookup.ts'
import { gapsAt } from '#shared/run/phases.ts'
import type { Check, Run } from '#shared/run/run.ts'
import type { Connection } from './session.ts'

/** By gate id. */
export type Evidence = Map<string, string | undefined>

const LINES_SHOWN = 20
const LINE_LENGTH = 300

export async function evidenceOf(
  { engine, snapshot }: Connection,
  run: Run,
  { t, say }: Translator,
): Promise<Evidence> {
  const endOf = async (check: Check): Promise<string> => {
    const lines = (await engine.call('getCheckOutput', { check: check.id })).trimEnd().split('\n').slice(-LINES_SHOWN)
    return [say(describeFailure(check)), ...lines.map((line) => line.slice(0, LINE_LENGTH))].join('\n').trimEnd()
  }
  const badRoutes = async (gate: Gate): Promise<Message[]> => {
    const catalogue = run.dsh === 'user' ? snapshot.dsh.catalogue : undefined
    if (!catalogue) return []
    return (await import('#shared/models/gate-routes.ts')).routeFaultsAt(run, gate, snapshot.settings, catalogue)
  }
  const describe = async (gate: Gate): Promise<string | undefined> => {
    const { subject } = gate
    if ('check' in subject) return endOf(subject.check)
    if (subject.kind === 'proposal') {
      const { faults, effects } = (await import('#shared/run/proposal.ts')).checkChanges(run, subject.changes)
      const summary = taskById(run, subject.task).attempt?.handIns.at(-1)?.submission.summary
      const facts = [...faults, ...effects].map(({ message }) => message)
      return [summary, ...[...facts, ...(await badRoutes(gate))].map(say)].join('\n')
    }
    if (subject.kind === 'plan') {
      const gaps = subject.task === undefined ? [] : gapsAt(run, subject.task)
      return [...gaps, ...(await badRoutes(gate))].map(say).join('\n') || undefined
    }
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
