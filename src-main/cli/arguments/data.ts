import { perform, program } from '../program.ts'

const commands = (): Promise<typeof import('../data-commands.ts')> => import('../data-commands.ts')

export function addDataCommands(): void {
  program
    .command('lanes')
    .description('show the disk that lanes use')
    .option('--clean', 'first remove the free ones; what is in them is saved to a ref')
    .action((options: { clean?: boolean }) => perform(async (session) => (await commands()).lanes(session, options)))
  program
    .command('restore')
    .description('replace a damaged database with its backup')
    .action(() => perform(async (session) => (await commands()).restore(session)))
  program
    .command('rebuild')
    .description('make the stored runs and records again from their journals')
    .action(() => perform(async (session) => (await commands()).rebuild(session)))
  program
    .command('export')
    .description('write all of your data to one file')
    .argument('[to]', 'a new file, or a folder to put one in', '.')
    .action((to: string) => perform(async (session) => (await commands()).exportData(session, to)))
  program
    .command('import')
    .description('add what an export has and this data folder lacks; nothing is replaced or started')
    .argument('<file>')
    .action((file: string) => perform(async (session) => (await commands()).importData(session, file)))
}
