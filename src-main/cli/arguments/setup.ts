import { perform, program } from '../program.ts'
import type { SetupOptions } from '../repository-commands.ts'
import type { DoctorOptions } from '../setup-commands.ts'

const setup = (): Promise<typeof import('../setup-commands.ts')> => import('../setup-commands.ts')

export function addSetupCommands(): void {
  program
    .command('connect')
    .description('install the bridge into DSH, and wait until it answers')
    .option('--start', 'start DSH if it is not running')
    .action((options: { start?: boolean }) => perform(async (session) => (await setup()).connect(session, options)))
  program
    .command('disconnect')
    .description('remove the bridge from DSH')
    .action(() => perform(async (session) => (await setup()).disconnect(session)))
  program
    .command('doctor')
    .description('say what works, and how to mend what does not')
    .option('--live', 'also run one tiny real task, which costs a model call or two')
    .option('--report', 'print a report to share, with no secret and no home folder in it')
    .action((options: DoctorOptions) => perform(async (session) => (await setup()).doctor(session, options)))
  program
    .command('settings')
    .description('show the settings, or change one')
    .argument('[key]')
    .argument('[value]', 'text, or JSON for any other kind')
    .action((key?: string, value?: string) => perform(async (session) => (await setup()).settings(session, key, value)))
  program
    .command('setup')
    .description('show or approve the commands that ready and check a repository, which its plans inherit')
    .option('--workspace <folder>', 'the git repository', '.')
    .option('--prepare <commands...>', 'instead of the suggested ones')
    .option('--checks <commands...>', 'instead of the suggested ones')
    .option('--exclusive <commands...>', 'checks that must run alone')
    .option('--copy <paths...>', 'ignored files that every lane gets')
    .option('--approve', 'save it')
    .action((options: SetupOptions) =>
      perform(async (session) => (await import('../repository-commands.ts')).setup(session, options)),
    )
}
