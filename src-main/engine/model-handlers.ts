// The API's methods for model rules.
import type { Handlers } from '#shared/api/api.ts'
import type { ModelOutputs } from '#shared/api/models.ts'
import { message } from '#shared/i18n/message.ts'
import { MODEL_LIMITS, type ModelRule } from '#shared/models/schema.ts'
import { Refusal } from '#shared/problem.ts'
import type { Engine } from './engine.ts'

/** A rule that the user has since switched off or annotated is still the same rule. */
const identityOf = ({ match, provider, model, effort }: ModelRule): string =>
  JSON.stringify([match.toLowerCase(), provider, model, effort])

export function modelHandlers(engine: Engine): Pick<Handlers, keyof ModelOutputs> {
  const { preferences } = engine
  return {
    getModels: async () => ({ catalogue: (await engine.planRules('user')).catalogue }),

    async importModelRules({ text, replace }) {
      const { readPluginConfig } = await import('#shared/models/plugin-config.ts')
      const { rules, notices } = readPluginConfig(text)
      const kept = replace ? [] : preferences.settings.modelRules
      const known = new Set(kept.map(identityOf))
      const added = rules.filter((rule) => !known.has(identityOf(rule)))
      if (kept.length + added.length > MODEL_LIMITS.rules) {
        throw new Refusal('input', message('models.import.tooMany', { most: MODEL_LIMITS.rules }))
      }
      preferences.save({ modelRules: [...kept, ...added] })
      engine.publish({ type: 'settings', settings: preferences.settings })
      await engine.dshs.followSettings()
      if (!preferences.settings.useModelRules) notices.push(message('models.import.allOff'))
      return { added: added.length, known: rules.length - added.length, notices }
    },
  }
}
