import { perform, program } from '../program.ts'

export function addCodeCommands(): void {
  program
    .command('code')
    .description("search a repository's paths, symbols and words, or with no words show its overview")
    .argument('[words...]', 'a file must hold them all')
    .option('--workspace <folder>', 'the repository', '.')
    .action((words: string[], { workspace }: { workspace: string }) =>
      perform(async (session) => (await import('../code-command.ts')).code(session, workspace, words.join(' '))),
    )
}
