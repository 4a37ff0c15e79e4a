// The root command, which the files in `arguments/` add to.
import { Command } from 'commander'
import manifest from '#package' with { type: 'json' }
import type { Session } from './session.ts'

export const program = new Command('dsh-control-room')
  .description(
    [
      manifest.description,
      'With no command, opens the app. With --self-test, checks that its window works here.',
      'Exit codes: 0 done, 3 waits for a person, 2 bad input, 1 anything else.',
    ].join('\n'),
  )
  .version(manifest.version)
  .option('--json', 'print one JSON document on stdout')
  .configureHelp({ showGlobalOptions: true })
  .commandsGroup('The app:')
  .helpCommand(true)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))

// A command, so that the flag is refused beside any other.
program
  .command('self-test', { hidden: true, isDefault: process.argv.includes('--self-test') })
  .description('open the window, reach the engine through it, and exit with a verdict')
  .option('--self-test')
  .action(() => perform(async (session) => (await import('./app-commands.ts')).testWindow(session)))

/** Whether a command's name stands alone. Any other word after it must name one of its subcommands. */
export const isBare = process.argv.slice(2).filter((word) => !word.startsWith('-')).length === 1

export async function perform(action: (session: Session) => Promise<number | void>): Promise<void> {
  // A command that runs out of things to wait for has not succeeded. One that ends sets its own code.
  process.exitCode = 1
  const { inSession } = await import('./session.ts')
  await inSession(program.opts<{ json?: boolean }>().json ?? false, action)
}
