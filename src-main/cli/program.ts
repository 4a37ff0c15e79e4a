// The root command, which the files in `arguments/` add to.
import { Command } from 'commander'
import manifest from '#package' with { type: 'json' }
import type { Session } from './session.ts'

export const program = new Command('dsh-control-room')
  .description(
    `${manifest.description}\nWith no command, opens the app. With --self-test, checks that its window works here.`,
  )
  .version(manifest.version)
  .option('--json', 'print one JSON document on stdout')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExit codes: 0 done, 3 waits for a person, 2 bad input, 1 anything else.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))

// A command, so that the flag is refused beside any other.
program
  .command('self-test', { hidden: true, isDefault: process.argv.includes('--self-test') })
  .description('open the window, reach the engine through it, and exit with a verdict')
  .option('--self-test')
  .action(() => perform(async (session) => (await import('./app-commands.ts')).testWindow(session)))

export async function perform(action: (session: Session) => Promise<number | void>): Promise<void> {
  // A command that runs out of things to wait for has not succeeded. One that ends sets its own code.
  process.exitCode = 1
  const { inSession } = await import('./session.ts')
  await inSession(program.opts<{ json?: boolean }>().json ?? false, action)
}
