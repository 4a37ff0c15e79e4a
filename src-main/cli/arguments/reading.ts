import { InvalidArgumentError, Option } from 'commander'
import { SEARCH_SCOPES } from '#shared/sessions.ts'
import { perform, program } from '../program.ts'
import type { TranscriptOptions } from '../run-commands.ts'
import type { SearchOptions } from '../search-command.ts'

export function addReadingCommands(): void {
  program
    .command('transcript')
    .description("print a task's conversation, or any DSH session log")
    .option('--run <run>', 'default: the newest')
    .option('--task <task>', "the task's id")
    .option('--file <log>', 'a session log, instead of a task')
    .action((options: TranscriptOptions) =>
      perform(async (session) => (await import('../run-commands.ts')).transcript(session, options)),
    )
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
  program
    .command('code')
    .description("search a repository's paths, symbols and words, or with no words show its overview")
    .argument('[words...]', 'a file must hold them all')
    .option('--workspace <folder>', 'the repository', '.')
    .action((words: string[], { workspace }: { workspace: string }) =>
      perform(async (session) => (await import('../code-command.ts')).code(session, workspace, words.join(' '))),
    )
  program
    .command('mirror')
    .description('read the runs that other DSH team plugins left in a workspace')
    .argument('[folder]', 'the workspace', '.')
    .option('--plan <run>', "print that run's unfinished tasks as a plan file")
    .action((folder: string, options: { plan?: string }) =>
      perform(async (session) => (await import('../mirror-command.ts')).mirror(session, folder, options)),
    )
}

function positive(text: string): number {
  const days = Number(text)
  if (days > 0 && Number.isFinite(days)) return days
  throw new InvalidArgumentError('Give a number above 0, such as 7.')
}
