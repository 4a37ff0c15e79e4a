// Drives a run and shows its progress, until nothing more can happen without a person.
import { on, EventEmitter } from 'node:events'
import type { Change, LiveRun } from '#shared/api/api.ts'
import { fold } from '#shared/run/fold.ts'
import { runState } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { eventLine, headline, taskLines } from './run-text.ts'
import type { Connection, Session } from './session.ts'

const MOST_LIVE_LINES = 12
const FRAME_MS = 100
/** The engine may share this thread, and its hand-off from one task to the next comes first. */
const LAG_MS = 40
const EXIT_ON_SIGINT = 130

export function isAtRest(run: Run): boolean {
  return runState(run) !== 'running'
}

export async function driveRun(session: Session, { engine, snapshot }: Connection, id: string): Promise<void> {
  const pushed = new EventEmitter<{ change: [Change] }>()
  const changes = on(pushed, 'change') as AsyncIterable<[Change]>
  const stopListening = engine.onChange((change) => setTimeout(() => pushed.emit('change', change), LAG_MS))
  const screen = await openScreen(session)
  let live = await engine.call('getRun', { run: id })
  let connected = true
  const noteDsh = (isConnected: boolean): void => {
    if (live.run.dsh === 'demo' || isConnected === connected) return
    connected = isConnected
    screen.log(session.text.t(isConnected ? 'cli.dshBack' : 'cli.dshAway'))
  }

  // Ending at once is safe: every step can be begun again, and the bridge holds the members.
  const interrupted = (): void => {
    screen.close()
    session.tell(session.text.t('cli.interrupted', { run: id }))
    process.exit(EXIT_ON_SIGINT)
  }

  try {
    if (isAtRest(live.run)) return
    await engine.call('drive', { run: id })
    live = { ...live, driven: true }
    process.once('SIGINT', interrupted)
    if (!live.run.delivering) noteDsh(snapshot.dsh.state === 'connected')
    for await (const [change] of changes) {
      if (change.type === 'reset') live = await engine.call('getRun', { run: id })
      else if (change.type === 'dsh') noteDsh(change.dsh.state === 'connected')
      else if (change.type === 'trouble') screen.log(change.trouble && session.text.say(change.trouble))
      else if (change.type === 'activity' && change.run === id) {
        const { [change.task]: _, ...others } = live.activities
        live = { ...live, activities: change.activity ? { ...others, [change.task]: change.activity } : others }
      } else if (change.type === 'run' && change.summary.id === id && change.from === live.run.revision) {
        live = { ...live, run: fold(live.run, change.events) }
        for (const event of change.events) screen.log(eventLine(live.run, event, session.text))
        // A delivery needs DSH only if it has a merge to check.
        if (change.events.some(({ type }) => type === 'run.head-moved') && live.run.delivering) {
          noteDsh((await engine.call('detectDsh', {})).state === 'connected')
        }
      }
      if (isAtRest(live.run)) return
      screen.draw(live, connected)
    }
  } finally {
    process.off('SIGINT', interrupted)
    stopListening()
    screen.close()
  }
}

interface Screen {
  log: (line: string | undefined) => void
  draw: (live: LiveRun, connected: boolean) => void
  close: () => void
}

/** On a terminal, what is moving now stays below the log. Anywhere else there is only the log. */
async function openScreen(session: Session): Promise<Screen> {
  if (!process.stderr.isTTY) return { log: (line) => void (line && session.tell(line)), draw() {}, close() {} }
  const { logUpdateStderr: block } = await import('log-update')
  let frame = (): string => ''
  const timer = setInterval(() => block(frame()), FRAME_MS)
  return {
    log: (line) => void (line && block.persist(line)),
    draw(live, connected) {
      frame = () => {
        const moving = live.run.tasks.filter((task) => task.state === 'running').slice(0, MOST_LIVE_LINES)
        return ['', ...taskLines(live, moving, connected, session.text), headline(live.run, session.text)].join('\n')
      }
    },
    close() {
      clearInterval(timer)
      block.clear()
      block.done()
    },
  }
}
