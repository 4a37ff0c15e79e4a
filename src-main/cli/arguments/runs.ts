import { perform, program } from '../program.ts'
import type { TryOptions } from '../repository-commands.ts'
import type { AnswerOptions, DeliverOptions } from '../run-commands.ts'

const runs = (): Promise<typeof import('../run-commands.ts')> => import('../run-commands.ts')
const repository = (): Promise<typeof import('../repository-commands.ts')> => import('../repository-commands.ts')

export function addRunCommands(): void {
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
}
