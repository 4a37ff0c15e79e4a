import { Option } from 'commander'
import { TIERS } from '#shared/run/charter.ts'
import type { RunOptions } from '../plan-commands.ts'
import { perform, program } from '../program.ts'

const plans = (): Promise<typeof import('../plan-commands.ts')> => import('../plan-commands.ts')

export function addPlanCommands(): void {
  const tier = new Option('--tier <tier>', 'with a template that has tiers; default: the suggested one').choices(TIERS)
  const choose = tier.parseArg
  tier.argParser((typed) => choose?.(typed.toLowerCase(), undefined))
  program
    .command('run')
    .description('stage a plan file, or have the captain write a plan for a goal')
    .argument('[plan]', 'a YAML or JSON file')
    .option('--goal <text>', 'what you want done, instead of a plan file')
    .option('--team <name>', 'with --goal: work with this team, whose lead is the captain')
    .option('--template <name>', 'with --goal: start from this template')
    .addOption(tier)
    .option('--profile <name>', 'with a template that has profiles')
    .option('--artifacts-only', 'with --goal: write documents and change no code')
    .option('--attach <files...>', 'with --goal: files for the team to read')
    .option('--workspace <folder>', 'the git repository', '.')
    .option('--approve', 'pass the plan gate, and drive the run until it is ready or needs a person')
    .option('--from-last-commit', 'with --approve: go on without your uncommitted changes')
    .action((plan: string | undefined, options: RunOptions) =>
      perform(async (session) => (await plans()).run(session, plan, options)),
    )
  program
    .command('ask')
    .description('ask the captain to change the plan; “resume” then lets it work')
    .argument('<words...>')
    .option('--run <run>', 'default: the newest')
    .action((words: string[], { run }: { run?: string }) =>
      perform(async (session) => (await plans()).ask(session, words.join(' '), run)),
    )
  program
    .command('artifacts')
    .description("list a run's documents, or print one")
    .argument('[name]')
    .option('--run <run>', 'default: the newest')
    .action((name: string | undefined, { run }: { run?: string }) =>
      perform(async (session) => (await plans()).artifacts(session, name, run)),
    )
}
