// The package as people get it: installed globally by the real npm, far from this checkout.
import { execFile } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import manifest from '#package' with { type: 'json' }
import { connectApi } from '#shared/api/wire.ts'
import { connectLocally } from '#shared/local-socket.ts'
import { WINDOW_OPENED } from '../../src-main/desktop/launch-protocol.ts'
import { build, Project } from '../support/project.ts'
import { writeProgram } from '../support/scratch.ts'
import { until, World } from '../support/world.ts'

const CHECKOUT = path.join(import.meta.dirname, '../..')
const SOURCES = ['tarball', 'git'] as const
type Source = (typeof SOURCES)[number]

let world: World
let gitUrl: string
let installs: Record<Source, Promise<unknown>>

const prefixOf = (source: Source) => path.join(world.root, `from ${source}`)
const binOf = (source: Source) => path.join(prefixOf(source), 'bin', manifest.name)
const packageOf = (source: Source) => path.join(prefixOf(source), 'lib/node_modules', manifest.name)

/** With the developer's own settings, and so their registry and cache. */
const npm = (...args: string[]) =>
  promisify(execFile)('npm', [...args, '--prefer-offline', '--loglevel=error'], { cwd: CHECKOUT })
const install = (source: Source, ...args: string[]) => npm('install', '--global', '--prefix', prefixOf(source), ...args)

async function installFromTarball() {
  await npm('pack', '--pack-destination', world.root)
  await install('tarball', path.join(world.root, `${manifest.name}-${manifest.version}.tgz`))
}

/** The URL of a repository with the checkout's files as they are now, committed or not. */
function snapshotCheckout() {
  const repository = path.join(world.root, 'origin.git')
  world.git('init', '--bare', repository)
  const ofCheckout = ['-C', CHECKOUT, '--git-dir', repository, '--work-tree', '.']
  world.git(...ofCheckout, 'add', '.')
  world.git(...ofCheckout, 'commit', '--message', 'Snapshot')
  return `git+${pathToFileURL(repository).href}`
}

function filesIn(folder: string) {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => !file.startsWith('node_modules') && fs.statSync(path.join(folder, file)).isFile())
}

/** Serves, as a release of Electron, a script that notes its first argument and says that its window has opened. */
async function serveElectron(source: Source, note: string) {
  const { version } = JSON.parse(fs.readFileSync(`${packageOf(source)}/node_modules/electron/package.json`, 'utf8'))
  const name = `electron-v${version}-${process.platform}-${process.arch}.zip`
  const folder = path.join(world.root, `electron for ${source}`)
  const program = process.platform === 'darwin' ? 'Electron.app/Contents/MacOS/Electron' : 'electron'
  writeProgram(path.join(folder, program), `printf %s "$1" > '${note}'; echo '${WINDOW_OPENED}'`)
  world.git('-C', world.createRepository(path.basename(folder)), 'archive', '--output', name, 'HEAD')
  const zip = fs.readFileSync(path.join(folder, name))
  const server = http.createServer(({ url }, response) =>
    response.end(url?.endsWith(name) ? zip : `${hash('sha256', zip)} *${name}\n`),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

beforeAll(async () => {
  world = await World.create()
  gitUrl = snapshotCheckout()
  // The git install builds, so the tarball is tested meanwhile. Each failure is reported where it is awaited.
  installs = { tarball: installFromTarball(), git: install('git', '--install-links', gitUrl) }
  void Promise.allSettled(Object.values(installs))
  await world.startDsh()
})
afterAll(async () => {
  await Promise.allSettled(Object.values(installs))
  await world.close()
})

test('the install from git that npm would leave broken is refused, with the mend', async () => {
  const installing = npm('install', '--global', '--prefix', path.join(world.root, 'refused'), gitUrl)
  await expect(installing).rejects.toThrow('again with --install-links')
})

describe.for(SOURCES)('installed from %s', (source) => {
  beforeAll(async () => void (await installs[source]), 600_000)

  test('it holds what runs, and nothing else', () => {
    const under = (folder: string) => filesIn(path.join(CHECKOUT, folder)).map((file) => `${folder}/${file}`)
    const launcher = ['find-node', 'node-version', 'programs', 'relaunch'].map((name) => `scripts/${name}.js`)
    const built = under('out').filter((file) => file !== 'out/stamp')
    expect(filesIn(packageOf(source)).toSorted()).toEqual(
      [
        'LICENSE',
        'README.md',
        'package.json',
        ...under('bin'),
        ...launcher,
        ...built,
        ...under('resources'),
      ].toSorted(),
    )
  })

  test('it connects, runs a plan and delivers it', async () => {
    world.bin = binOf(source)
    const project = new Project(world, world.createRepository(`project for ${source}`))
    expect(await project.cli(0, 'connect')).toMatchObject({ state: 'connected' })
    const { id } = await project.run([build(source, [`${source}.txt`], [`test -f ${source}.txt`])])
    await project.cli(0, 'deliver', id)
    expect(project.filesOn('main')).toContain(`${source}.txt`)
  })

  test("it serves the page, and the demo's captain proposes a plan", async () => {
    await using own = await World.create()
    own.bin = binOf(source)
    own.prepareDemo()
    const address = await own.cli('demo').printed(/http:\/\/\S+\/demo/)
    expect(await (await fetch(address)).text()).toContain('<script')
    const engine = connectApi(await until(() => connectLocally(path.join(own.dataFolder, 'engine.json')), 'the engine'))
    const { id } = await engine.call('startDemo', {})
    const gate = await until(async () => (await engine.call('getRun', { run: id })).run.gates[0], 'the plan')
    expect(gate.subject.kind).toBe('plan')
    // Both hold the same files, so one whole demo will do.
    if (source === 'git') return
    await engine.call('answerGate', { gate: gate.id, answer: 'yes' })
    expect((await own.cli('resume', id, '--json')).json()).toMatchObject({ state: 'ready' })
  })

  test('it fetches Electron from a mirror and starts it on the installed folder', async () => {
    await using own = await World.create()
    own.bin = binOf(source)
    const note = path.join(own.root, 'opened')
    await using mirror = await serveElectron(source, note)
    Object.assign(own.env, {
      DISPLAY: ':stand-in',
      ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
      electron_use_remote_checksums: '1',
    })
    const app = own.cli()
    await expect(app.printed(/http:\/\/\S+/), 'It should need no browser').rejects.toThrow('ended')
    expect((await app).code).toBe(0)
    expect(fs.readFileSync(note, 'utf8')).toBe(packageOf(source))
  })

  test('on too old a Node it explains', async () => {
    const poseAsOld = `--import=data:text/javascript,Object.defineProperty(process,'version',{value:'v18.0.0'})`
    const started = promisify(execFile)(process.execPath, [poseAsOld, binOf(source)], { env: { HOME: world.root } })
    await expect(started).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/needs Node 24 or later, and this is v18\.0\.0\.\nInstall one from .*\n$/),
    })
  })
})
