import { isBare, perform, program } from '../program.ts'

const commands = (): Promise<typeof import('../model-commands.ts')> => import('../model-commands.ts')

export function addModelCommands(): void {
  const models = program.command('models').description('list, try or import the rules that give members their models')
  models
    .command('list', { isDefault: isBare })
    .description("list the model rules, the complexity routes and DSH's models")
    .action(() => perform(async (session) => (await commands()).listModels(session)))
  models
    .command('try')
    .description('say which model a member or subagent of this name would get, and why')
    .argument('<name>')
    .option('--role <role>', "the member's role", '')
    .action((name: string, { role }: { role: string }) =>
      perform(async (session) => (await commands()).tryModel(session, name, role)),
    )
  models
    .command('import')
    .description("add the rules of the model-config plugin's config.json")
    .argument('<file>', 'the file, or the folder that holds it')
    .option('--replace', 'remove the present rules')
    .action((file: string, options: { replace?: boolean }) =>
      perform(async (session) => (await commands()).importRules(session, file, options)),
    )
}
