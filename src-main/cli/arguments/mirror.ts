import { perform, program } from '../program.ts'

export function addMirrorCommands(): void {
  program
    .command('mirror')
    .description('read the runs that other DSH team plugins left in a workspace')
    .argument('[folder]', 'the workspace', '.')
    .option('--plan <run>', "print that run's unfinished tasks as a plan file")
    .action((folder: string, options: { plan?: string }) =>
      perform(async (session) => (await import('../mirror-command.ts')).mirror(session, folder, options)),
    )
}
