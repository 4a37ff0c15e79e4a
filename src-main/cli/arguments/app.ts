import { InvalidArgumentError } from 'commander'
import { perform, program } from '../program.ts'

const hosts = (): Promise<typeof import('../app-commands.ts')> => import('../app-commands.ts')

export function addAppCommands(): void {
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
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}
