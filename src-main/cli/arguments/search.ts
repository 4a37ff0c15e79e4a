import { perform, program } from '../program.ts'

export function addSearchCommands(): void {
  program
    .command('search')
    .description('search every conversation in DSH')
    .argument('<words...>', 'a message must hold them all')
    .option('--prose', 'only prompts and replies, not reasoning or tools')
    .action((words: string[], options: { prose?: boolean }) =>
      perform(async (session) => (await import('../search-command.ts')).search(session, words.join(' '), options)),
    )
}
