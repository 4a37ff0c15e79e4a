// The demo's own DSH: a child of ours that sees nothing of the user's keys, settings or home.
import fs from 'node:fs'
import path from 'node:path'
import { installBridge } from '../dsh/bridge-install.ts'
import { type DshProcess, startDsh } from '../dsh/dsh-process.ts'
import type { ModelServer } from './model-server.ts'

/** What a shell and Node need in order to run, on any system. */
const INHERITED = /^(?:PATH|PATHEXT|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|SYSTEMROOT|COMSPEC)$/i

/** Loaded into DSH first. Its stdin is a pipe from us, which closes however we end, SIGKILL included. */
const TETHER = `
  import { isMainThread } from 'node:worker_threads'
  if (isMainThread) {
    process.execArgv = []
    process.stdin.on('close', () => process.kill(process.pid, 'SIGTERM')).resume().unref()
  }`

export function startDemoDsh(script: string, home: string, model: ModelServer): DshProcess {
  const userHome = path.join(home, '..', 'home')
  fs.mkdirSync(userHome, { recursive: true })
  installBridge(home)
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
  return startDsh({
    program: { file: script },
    home,
    port: '0',
    // DSH reads the `.env` of the folder that it starts in.
    cwd: userHome,
    env: { ...Object.fromEntries(inherited), HOME: userHome, USERPROFILE: userHome, ...model.dshEnvironment },
    // Under this title it is not taken for the user's `dsh web` in the process list.
    nodeOptions: ['--title=control-room-demo', `--import=data:text/javascript,${encodeURIComponent(TETHER)}`],
    stdin: 'pipe',
  })
}
