// Says what works, and how to mend what does not.
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import pinned from '#resources/pinned-dsh/package.json' with { type: 'json' }
import type { DoctorFinding, DshStatus } from '#shared/dsh.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { gitVersion } from '../git/version.ts'
import { isAtLeast } from '../versions.ts'
import { installationIn } from './bridge-install.ts'
import { checkCapabilities } from './capabilities.ts'
import { faulty, sound } from './findings.ts'
import { bridgeFolderIn } from './home.ts'
import type { DshHost } from './link.ts'
import { DSH_PACKAGE, type DshProgram } from './program.ts'
import { realNode } from './real-node.ts'

const TESTED_VERSION = pinned.dependencies[DSH_PACKAGE]
const PROBE_LIMIT_MS = 20_000

interface Patient {
  status: DshStatus
  host?: DshHost
  program?: DshProgram
  whyNotConnected: Message
}

export async function examine(patient: Patient): Promise<DoctorFinding[]> {
  const { status, host } = patient
  const findings = [await checkNode(patient), await checkGit(), checkDsh(patient)]
  if (status.state === 'absent') return findings
  findings.push(checkBridge(status.home))
  if (!host) return [...findings, faulty('connection', message('dsh.doctor.connection.none'), patient.whyNotConnected)]
  // Asked afresh, as are the models: the person may have just followed a mend.
  const info = await inTime(host.bridge.describe()).catch(() => undefined)
  if (!info) {
    const mend = message('dsh.doctor.connection.frozen', { pid: host.info.pid })
    return [...findings, faulty('connection', message('dsh.doctor.connection.none'), mend)]
  }
  return [
    ...findings,
    sound('connection', message('dsh.doctor.connection.ok', { pid: host.info.pid })),
    checkCapabilities(info, TESTED_VERSION),
    await checkModels(host),
    await checkSandbox(host, status.home),
  ]
}

/** The line to the bridge has no time limit of its own, and a suspended DSH keeps it open. */
async function inTime<Value>(answer: Promise<Value>): Promise<Value> {
  const late = sleep(PROBE_LIMIT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`no answer in ${PROBE_LIMIT_MS / 1000} s`)
  })
  return Promise.race([answer, late])
}

/** By the `engines` that DSH declares. `node` is what `node --version` prints. */
export function supportsNode(dsh: string, node: string): boolean {
  const [older, newer] = isAtLeast(dsh, '0.2.3') ? ['v24.22.3', 'v26.13.1'] : ['v22.19', 'v24']
  return isAtLeast(node, newer) || (isAtLeast(node, older) && node.split('.')[0] === older.split('.')[0])
}

async function checkNode({ status, host, program }: Patient): Promise<DoctorFinding> {
  if (host && !host.info.launch) return sound('node', message('dsh.doctor.node.own'))
  const mend = message('dsh.doctor.node.mend')
  try {
    const node = host?.info.launch?.node ?? program?.node ?? realNode()
    const { stdout } = await promisify(execFile)(node, ['--version'], { timeout: PROBE_LIMIT_MS, windowsHide: true })
    const version = stdout.trim()
    return supportsNode(status.version ?? TESTED_VERSION, version)
      ? sound('node', message('dsh.doctor.node.ok', { version, node }))
      : faulty('node', message('dsh.doctor.node.unfit', { version, node }), mend)
  } catch {
    return faulty('node', message('dsh.doctor.node.none'), mend)
  }
}

async function checkGit(): Promise<DoctorFinding> {
  const git = await gitVersion()
  if (git?.fit) return sound('git', message('dsh.doctor.git.ok', { version: git.text }))
  const summary = git ? message('dsh.doctor.git.old', { version: git.text }) : message('dsh.doctor.git.none')
  return faulty('git', summary, message('dsh.doctor.git.mend'))
}

function checkDsh({ status: { state, version, home }, whyNotConnected }: Patient): DoctorFinding {
  if (state === 'absent') return faulty('dsh', message('dsh.doctor.dsh.none'), whyNotConnected)
  if (version === TESTED_VERSION) return sound('dsh', message('dsh.doctor.dsh.tested', { version, home }))
  const tested = TESTED_VERSION
  if (version) return sound('dsh', message('dsh.doctor.dsh.untested', { version, home, tested }))
  return sound('dsh', message('dsh.doctor.dsh.unknown', { home, tested }))
}

function checkBridge(home: string): DoctorFinding {
  try {
    const installation = installationIn(home)
    const summary = message(`dsh.doctor.bridge.${installation}`)
    return installation === 'current'
      ? sound('bridge', summary)
      : faulty('bridge', summary, message('dsh.doctor.bridge.mend'))
  } catch (error) {
    const mend = Refusal.from(error).problems[0]?.message ?? message('dsh.doctor.bridge.mend')
    return faulty('bridge', message('dsh.doctor.bridge.unreadable'), mend)
  }
}

async function checkModels({ bridge }: DshHost): Promise<DoctorFinding> {
  const catalogue = await inTime(bridge.catalogue()).catch(() => undefined)
  if (!catalogue?.models.length)
    return faulty('models', message('dsh.doctor.models.none'), message('dsh.doctor.models.mend'))
  return sound(
    'models',
    message('dsh.doctor.models.ok', { count: catalogue.models.length, model: catalogue.default.model }),
  )
}

/** Runs a command that writes inside its folder and beside it. Only the first write may succeed. */
async function checkSandbox({ bridge }: DshHost, home: string): Promise<DoctorFinding> {
  const mend = message('dsh.doctor.sandbox.mend')
  const probe = path.join(bridgeFolderIn(home), `probe-${randomUUID()}`)
  const cwd = path.join(probe, 'lane')
  try {
    fs.mkdirSync(cwd, { recursive: true })
    const command = 'echo ok > inside; echo no > ../outside'
    const running = bridge.runCommand(randomUUID(), {
      command,
      cwd,
      env: { set: {}, first: {} },
      timeoutMs: PROBE_LIMIT_MS,
    })
    const { output } = await inTime(running)
    if (!fs.existsSync(path.join(cwd, 'inside'))) throw new Error(output.trim())
    if (!fs.existsSync(path.join(probe, 'outside'))) return sound('sandbox', message('dsh.doctor.sandbox.ok'))
    return faulty('sandbox', message('dsh.doctor.sandbox.leaks'), message('dsh.doctor.sandbox.leaksMend', { home }))
  } catch (error) {
    return faulty('sandbox', message('dsh.doctor.sandbox.refused', { detail: errorText(error) }), mend)
  } finally {
    fs.rmSync(probe, { recursive: true, force: true })
  }
}
