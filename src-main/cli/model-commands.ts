// The commands that list, try and import model rules.
import fs from 'node:fs'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import { styleText } from 'node:util'
import type { Catalogue, Route } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { NO_CATALOGUE, routeFlags, ruleFlags, tryName } from '#shared/models/advice.ts'
import { configText } from '#shared/models/config-file.ts'
import { MODEL_LIMITS } from '#shared/models/schema.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import type { Settings } from '#shared/settings.ts'
import { resolveUserPath } from '../paths.ts'
import { oneLine } from './run-text.ts'
import type { Session } from './session.ts'

const facts = (...parts: (string | false | undefined)[]): string => oneLine(parts.filter(Boolean).join(' · '))
const routeText = ({ provider, model, effort }: Partial<Route>): string =>
  facts([provider, model].filter(Boolean).join('/'), effort)

async function readRouting(session: Session): Promise<{ settings: Settings; catalogue: Catalogue }> {
  const { engine, snapshot } = await session.connect()
  const { catalogue } = await engine.call('getModels', {})
  if (!catalogue) session.tell(session.text.t('models.list.noDsh'))
  return { settings: snapshot.settings, catalogue: catalogue ?? NO_CATALOGUE }
}

export async function listModels(session: Session): Promise<void> {
  const { settings, catalogue } = await readRouting(session)
  const { t, say } = session.text
  const { useModelRules, paidFrom } = settings
  const flags = ruleFlags(settings, catalogue)
  const rules = settings.modelRules.map((rule, index) => ({ ...rule, problems: flags[index]?.map(say) ?? [] }))
  const complexityRoutes = settings.complexityRoutes.map((route) => ({
    ...route,
    problems: routeFlags(route, settings, catalogue).map(say),
  }))
  const numbered = (line: string, problems: string[], index: number): string[] => [
    `  ${index + 1}. ${line}`,
    ...problems.map((problem) => styleText('yellow', `     ! ${oneLine(problem)}`)),
  ]
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [styleText('bold', title), ...lines] : []

  session.print({ useModelRules, rules, complexityRoutes, paidFrom, models: catalogue.models }, () => [
    ...(rules.length === 0 ? [t('models.list.noRules')] : []),
    ...section(
      facts(t('settings.field.modelRules.label'), !useModelRules && t('settings.choice.off')),
      rules.flatMap((rule, index) => {
        const line = facts(rule.match, routeText(rule), !rule.enabled && t('settings.choice.off'), rule.note)
        return numbered(line, rule.problems, index)
      }),
    ),
    ...section(
      t('settings.field.complexityRoutes.label'),
      complexityRoutes.flatMap((route, index) => {
        const price = t(route.paid ? 'models.routes.paid' : 'models.routes.free')
        return numbered(
          facts(routeText(route), t('models.routes.upTo', { tier: route.upTo }), price),
          route.problems,
          index,
        )
      }),
    ),
    ...section(
      t('models.list.offered'),
      catalogue.models.map(({ efforts, ...route }) => `  ${facts(routeText(route), efforts.join(', '))}`),
    ),
  ])
}

export async function tryModel(session: Session, name: string, role: string): Promise<void> {
  const { settings, catalogue } = await readRouting(session)
  const { t, say } = session.text
  const { rule, route, reasons } = tryName(name, role, settings, catalogue)
  const why = [...reasons, ...routeFlags(route, settings, catalogue)].map(say)
  session.print({ rule, route, reasons: why }, () => [
    styleText('bold', routeText({ ...route, model: route.model || t('ui.members.defaultModel') })),
    ...why.map(oneLine),
  ])
}

export async function importRules(session: Session, given: string, { replace }: { replace?: boolean }): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const { t, say } = session.text
  const text = await readConfig(session, given.startsWith('~') ? resolveUserPath(given) : given)
  const { added, known, notices } = await engine.call('importModelRules', { text, replace })
  session.print({ added, known, notices: notices.map(say) }, () => [
    t('models.import.done', { added, known }),
    ...notices.map((notice) => oneLine(say(notice))),
  ])
}

async function readConfig(session: Session, given: string): Promise<string> {
  const stats = await fs.promises.stat(given).catch(() => undefined)
  const file = (session.sourceFile = stats?.isDirectory() ? path.join(given, 'config.json') : given)
  const bytes = await buffer(fs.createReadStream(file, { end: MODEL_LIMITS.fileBytes })).catch((error: unknown) => {
    throw new Refusal('input', message('models.import.unreadable', { path: file, detail: errorText(error) }))
  })
  return configText(bytes, file)
}
