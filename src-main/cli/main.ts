// The command line. Nothing of the engine loads before the arguments are known, so `--help` is quick.
import { InvalidArgumentError } from 'commander'
import { systemLocale } from '../system-locale.ts'
import { addCodeCommands } from './arguments/code.ts'
import { addDataCommands } from './arguments/data.ts'
import { addMirrorCommands } from './arguments/mirror.ts'
import { addModelCommands } from './arguments/models.ts'
import { addPlanCommands } from './arguments/plans.ts'
import { addSearchCommands } from './arguments/search.ts'
import { addTemplateCommands } from './arguments/templates.ts'
import { helpInChinese } from './help-in-chinese.ts'
import { perform, program } from './program.ts'
import type { SetupOptions, TryOptions } from './repository-commands.ts'
import type { AnswerOptions, DeliverOptions, TranscriptOptions } from './run-commands.ts'
import type { DoctorOptions } from './setup-commands.ts'

const runs = (): Promise<typeof import('./run-commands.ts')> => import('./run-commands.ts')
const setup = (): Promise<typeof import('./setup-commands.ts')> => import('./setup-commands.ts')
const repository = (): Promise<typeof import('./repository-commands.ts')> => import('./repository-commands.ts')
const hosts = (): Promise<typeof import('./app-commands.ts')> => import('./app-commands.ts')

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

program
  .command('open', { isDefault: process.argv.slice(2).every((word) => word === '--json') })
  .description('open the app')
  .action(() => perform(async (session) => (await hosts()).openApp(session)))
program
  .command('demo')
  .description('open the app with a demo run on a scripted model')
  .action(() => perform(async (session) => (await hosts()).openApp(session, '/demo')))
program
  .command('serve')
  .description('serve the same interface on loopback, and print its address')
  .option('--port <number>', 'the port, or 0 for any free one', portNumber, 0)
  .action(({ port }: { port: number }) => perform(async (session) => (await hosts()).serve(session, port)))

program.commandsGroup('Runs:')
addPlanCommands()
program
  .command('resume')
  .description('drive a run on, until it is ready or needs a person')
  .argument('[run]', 'default: the newest')
  .action((id?: string) => perform(async (session) => (await runs()).resume(session, id)))
program
  .command('status')
  .description('report on a run')
  .argument('[run]', 'default: the newest')
  .action((id?: string) => perform(async (session) => (await runs()).status(session, id)))
program
  .command('list')
  .description('list the runs, newest first')
  .action(() => perform(async (session) => (await runs()).list(session)))
program
  .command('approve')
  .description("give a gate's first answer")
  .argument('<gate>', 'as “status” names it')
  .option('--answer <answer>', 'give another of its answers')
  .option('--member <name>', 'with --answer reassign: who repairs')
  .option('--note <text>', 'words for the member, or the reply to its question')
  .action((gate: string, options: AnswerOptions) =>
    perform(async (session) => (await runs()).answer(session, gate, { answer: 'yes', ...options })),
  )
program
  .command('reject')
  .description("give a gate's last answer, such as deny, send back, skip the task or discard the run")
  .argument('<gate>', 'as “status” names it')
  .option('--note <text>', 'words for the member, or why its task is skipped')
  .action((gate: string, { note }: AnswerOptions) =>
    perform(async (session) => (await runs()).answer(session, gate, { answer: 'no', note })),
  )
program
  .command('check')
  .description("run a staged plan's set-up and checks on the commit that it starts from")
  .argument('[run]', 'default: the newest')
  .action((id?: string) => perform(async (session) => (await repository()).check(session, id)))
program
  .command('try')
  .description("open a run's result, prepared, in your editor")
  .argument('[run]', 'default: the newest')
  .option('--task <task>', "that task's lane instead")
  .option('--terminal', 'in a terminal instead')
  .option('--print', 'only print where it is')
  .action((id: string | undefined, options: TryOptions) =>
    perform(async (session) => (await repository()).tryOut(session, id, options)),
  )
program
  .command('update')
  .description('merge what is new on your branch into a run; a conflict becomes a task')
  .argument('[run]', 'default: the newest')
  .action((id?: string) => perform(async (session) => (await repository()).update(session, id)))
program
  .command('deliver')
  .description('bring the branch that a ready run started from up to its work')
  .argument('<run>')
  .option('--squash', 'as one commit')
  .option('--message <text>', 'as one commit with this message')
  .option('--branch <name>', 'to a new branch instead')
  .option('--push <remote>', "push that branch, or the run's own, instead")
  .option('--pull-request', 'push, to origin by default, and open a pull request with gh')
  .action((id: string, options: DeliverOptions) =>
    perform(async (session) => (await runs()).deliver(session, id, options)),
  )
program
  .command('discard')
  .description("stop a run; its branch and its members' work are kept")
  .argument('<run>')
  .action((id: string) => perform(async (session) => (await runs()).discard(session, id)))

program.commandsGroup('Reading:')
program
  .command('transcript')
  .description("print a task's conversation, or any DSH session log")
  .option('--run <run>', 'default: the newest')
  .option('--task <task>', "the task's id")
  .option('--file <log>', 'a session log, instead of a task')
  .action((options: TranscriptOptions) => perform(async (session) => (await runs()).transcript(session, options)))
addSearchCommands()
addCodeCommands()
addMirrorCommands()

program.commandsGroup('Setting up:')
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
  .action((options: SetupOptions) => perform(async (session) => (await repository()).setup(session, options)))
addTemplateCommands()
addModelCommands()

program.commandsGroup('Your data:')
program
  .command('lanes')
  .description('show the disk that lanes use')
  .option('--clean', 'first remove the free ones; what is in them is saved to a ref')
  .action((options: { clean?: boolean }) => perform(async (session) => (await setup()).lanes(session, options)))
program
  .command('restore')
  .description('replace a damaged database with its backup')
  .action(() => perform(async (session) => (await setup()).restore(session)))
addDataCommands()

if (systemLocale().startsWith('zh')) helpInChinese(program)

// Not awaited: a top-level `await` in any entry point makes the bundler split the engine into a hundred files.
void program.parseAsync()
