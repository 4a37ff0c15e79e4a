// The whole engine, behind the whole API.
import { apiInputs } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { answerWith } from './answer.ts'
import { Engine } from './engine.ts'
import { handlersFor } from './handlers.ts'
import type { Service } from './host.ts'

export function openService(dataFolder: string): Service {
  const engine = new Engine(dataFolder)
  const shared = handlersFor(engine)
  return {
    newClient() {
      const undos: (() => void)[] = []
      return {
        call: answerWith(
          apiInputs,
          { ...shared, drive: ({ run }) => void undos.push(engine.driver.drive(run)) },
          (method) => new Refusal('input', message('problem.badRequest', { detail: method })),
        ),
        onChange(listener) {
          engine.on('change', listener)
          return () => engine.off('change', listener)
        },
        close: () => undos.splice(0).forEach((undo) => undo()),
      }
    },
    stop: () => engine.stop(),
  }
}
