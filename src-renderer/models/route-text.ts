import type { Route } from '#shared/dsh.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { joinFacts } from '../text/format.ts'

export function describeRoute({ t }: Translator, { model, effort }: Partial<Route>): string {
  return joinFacts(model || t('ui.members.defaultModel'), effort)
}
