// The commands that show the interface: in a window, or in a browser.
import { openWindow, selfTest } from '../desktop/launch.ts'
import { serveUi } from '../web/server.ts'
import { EXIT, plain, type Session } from './session.ts'

export async function openApp(session: Session, route?: string): Promise<number | void> {
  const launch = await openWindow(route, (step) => session.tell(session.text.say(step)))
  if (launch.opened) return launch.exitCode
  session.tell(session.text.say(launch.reason))
  return serve(session, 0, route)
}

/** Never falls back to a browser: the window is what is being tested. */
export async function testWindow(session: Session): Promise<number> {
  const { t, say } = session.text
  const { reason, ...verdict } = await selfTest((step) => session.tell(say(step)))
  const cause = reason && plain(say(reason))
  session.print({ ...verdict, reason: cause }, () => [
    ...verdict.steps.map(({ step, failure }) => {
      const name = t(`host.selfTest.step.${step}`)
      return failure === undefined ? `✓ ${name}` : `✗ ${name}: ${plain(failure)}`
    }),
    ...(cause ? [cause] : []),
    t(verdict.passed ? 'host.selfTest.passed' : 'host.selfTest.failed', { version: verdict.electron ?? '' }),
  ])
  return verdict.passed ? EXIT.done : EXIT.failure
}

export async function serve(session: Session, port: number, route?: string): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const server = await serveUi(engine, port)
  const stopped = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.once(signal, resolve)),
  )
  await engine.call('drive', {})
  const url = route ? `${server.url}&${route}` : server.url
  session.tell(session.text.t('cli.serving'))
  session.print({ url }, () => [url])
  await stopped
  await server.close()
}
