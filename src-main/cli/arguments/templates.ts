import type { SaveOptions } from '../template-commands.ts'
import { isBare, perform, program } from '../program.ts'

const commands = (): Promise<typeof import('../template-commands.ts')> => import('../template-commands.ts')

export function addTemplateCommands(): void {
  const templates = program.command('templates').description('list the templates, print one, or save a run as one')
  templates
    .command('list', { isDefault: isBare })
    .description('list the templates, and the faults of those that cannot be read')
    .action(() => perform(async (session) => (await commands()).list(session)))
  templates
    .command('show')
    .description("print a template's file")
    .argument('<name>')
    .action((name: string) => perform(async (session) => (await commands()).show(session, name)))
  templates
    .command('save')
    .description("save a run's plan as a template")
    .argument('<name>')
    .option('--run <run>', 'default: the newest')
    .option('--replace', 'take the place of the template that has this name')
    .action((name: string, options: SaveOptions) =>
      perform(async (session) => (await commands()).save(session, name, options)),
    )
}
