// Leaves the bridge what it needs while the app is closed: the model rules, and its few words in the user's language.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { ORDERS_FILE, type StandingOrders } from '#shared/bridge-protocol.ts'
import { createTranslator, resolveLanguage } from '#shared/i18n/translate.ts'
import type { Settings } from '#shared/settings.ts'
import { systemLocale } from '../system-locale.ts'
import { bridgeFolderIn } from './home.ts'
import { replaceFile } from './replace-file.ts'

/** Does nothing in a home that has no bridge. */
export function leaveOrders(home: string, engine: string, { language, useModelRules, modelRules }: Settings): void {
  if (!fs.existsSync(bridgeFolderIn(home))) return
  const file = path.join(bridgeFolderIn(home), ORDERS_FILE)
  const present = ordersIn(file)
  // Data folders may share a DSH. Opening one that has no rules must not undo another's.
  if (present?.engine !== engine && present?.rules?.modelRules.length && modelRules.length === 0) return
  const { t } = createTranslator(resolveLanguage(language, systemLocale()))
  const orders: StandingOrders = {
    engine,
    rules: { useModelRules, modelRules },
    texts: {
      description: t('teamCommand.description'),
      hint: t('teamCommand.hint'),
      closed: t('teamCommand.closed'),
      silent: t('teamCommand.silent'),
      notForMembers: t('teamCommand.notForMembers'),
    },
  }
  const text = `${JSON.stringify(orders, null, 2)}\n`
  if (!isDeepStrictEqual(present, JSON.parse(text))) replaceFile(file, text)
}

function ordersIn(file: string): Partial<StandingOrders> | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as StandingOrders
  } catch {
    return undefined
  }
}
