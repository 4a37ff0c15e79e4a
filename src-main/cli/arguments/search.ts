import { InvalidArgumentError, Option } from 'commander'
import { SEARCH_SCOPES } from '#shared/sessions.ts'
import { perform, program } from '../program.ts'
import type { SearchOptions } from '../search-command.ts'

export function addSearchCommands(): void {
  program
    .command('search')
    .description('search every conversation in DSH, and the tasks and artifacts of your runs')
    .argument('<words...>', 'a message, task or artifact must hold them all')
    .addOption(new Option('--in <what>', 'where to look').choices(SEARCH_SCOPES))
    .addOption(new Option('--prose', 'only prompts and replies').implies({ in: 'prose' }))
    .option('--folder <dir>', 'only what ran in this folder or below it')
    .option('--days <n>', 'only the past n days', positive)
    .action((words: string[], options: SearchOptions) =>
      perform(async (session) => (await import('../search-command.ts')).search(session, words.join(' '), options)),
    )
}

function positive(text: string): number {
  const days = Number(text)
  if (days > 0 && Number.isFinite(days)) return days
  throw new InvalidArgumentError('Give a number above 0, such as 7.')
}
