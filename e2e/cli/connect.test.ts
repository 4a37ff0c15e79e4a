import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { BRIDGE_PROTOCOL, RUN_LINK_PATH } from '#shared/bridge-protocol.ts'
import { DshWindow } from '../support/dsh-api.ts'
import { dshUnderTest } from '../support/install-dsh.ts'
import { writeProgram } from '../support/scratch.ts'
import { World } from '../support/world.ts'

const patchFileOf = (world: World): string => path.join(world.dshHome, 'cordis.patch.yml')
const bridgeFolderOf = (world: World): string => path.join(world.dshHome, 'control-room')
const bridgesIn = (world: World): string[] => fs.globSync(path.join(bridgeFolderOf(world), 'bridge-*'))
const textOf = (file: string): string => fs.readFileSync(file, 'utf8')
const containing = (text: string): unknown => expect.stringContaining(text)

describe('with DSH running', () => {
  test('connect loads the bridge, doctor proves it, and disconnect leaves no trace', async () => {
    await using world = await World.create()
    const url = await world.startDsh()
    expect(await world.cli('doctor')).toMatchObject({ code: 1, stdout: containing('running without the bridge') })

    expect((await world.cli('connect', '--json')).json()).toMatchObject({
      state: 'connected',
      url,
      version: JSON.parse(textOf(path.join(await dshUnderTest(), '../../package.json'))).version,
    })
    const patch = textOf(patchFileOf(world))
    expect(await world.cli('connect')).toMatchObject({ code: 0 })
    expect(textOf(patchFileOf(world))).toBe(patch)
    expect(await world.cli('doctor')).toMatchObject({ code: 0, stdout: containing('The sandbox ran a command') })

    expect((await world.cli('disconnect', '--json')).json()).toMatchObject({ state: 'running', bridgeInstalled: false })
    expect([patchFileOf(world), bridgeFolderOf(world)].filter((file) => fs.existsSync(file))).toEqual([])
    expect(await world.cli('disconnect')).toMatchObject({ code: 0 })
    expect((await world.cli('connect', '--json')).json()).toMatchObject({ state: 'connected', url })
    expect(world.model.calls).toEqual([])
  })

  test('a patch file kept among dotfiles comes back byte for byte', async () => {
    await using world = await World.create()
    const original = '\uFEFF# Mine\r\n-   id: session-telemetry-otel   # off\r\n    disabled: !!js 1 + 1 === 2\r\n'
    const kept = world.put('../dotfiles/patch.yml', original)
    fs.chmodSync(kept, 0o640)
    fs.mkdirSync(world.dshHome)
    fs.symlinkSync(kept, patchFileOf(world))
    await world.startDsh()

    expect(await world.cli('connect')).toMatchObject({ code: 0 })
    expect(textOf(kept).startsWith(original)).toBe(true)
    expect(await world.cli('disconnect')).toMatchObject({ code: 0 })

    expect(textOf(kept)).toBe(original)
    expect(fs.readlinkSync(patchFileOf(world))).toBe(kept)
    expect(fs.statSync(kept).mode & 0o777).toBe(0o640)
  })

  test('an older bridge is replaced without a restart', async () => {
    await using world = await World.connected()
    const [current = ''] = bridgesIn(world)
    const older = path.join(bridgeFolderOf(world), 'bridge-0.mjs')
    await world.killDsh('SIGTERM')
    fs.renameSync(current, older)
    world.put(
      patchFileOf(world),
      textOf(patchFileOf(world)).replace(pathToFileURL(current).href, pathToFileURL(older).href),
    )
    const url = await world.startDsh()
    await expect.poll(() => world.bridgedPids()).toHaveLength(1)
    expect(await world.cli('doctor')).toMatchObject({ code: 1, stdout: containing("not this app's") })

    expect((await world.cli('connect', '--json')).json()).toMatchObject({ state: 'connected', url })
    expect(bridgesIn(world)).toEqual([current])
    expect(await world.cli('doctor')).toMatchObject({ code: 0 })
  })

  test('a bridge that speaks an older protocol is replaced unasked, and a newer one only by connect', async () => {
    await using world = await World.connected()
    const [current = ''] = bridgesIn(world)
    const code = textOf(current)
    const hosts = (): string[] => fs.globSync(path.join(bridgeFolderOf(world), 'hosts/*.json'))
    const load = async (protocol: number): Promise<void> => {
      const [before] = hosts()
      const other = path.join(bridgeFolderOf(world), `bridge-${protocol}.mjs`)
      world.put(other, code.replace(/(?<=\bprotocol: )\w+(?=,\s+pid)/, String(protocol)))
      const patch = textOf(patchFileOf(world)).replace(path.basename(current), path.basename(other))
      await expect
        .poll(() => world.put(patchFileOf(world), patch) && hosts().some((host) => host !== before), { interval: 1000 })
        .toBe(true)
    }

    const { url } = (await world.cli('connect', '--json')).json()
    const dsh = new DshWindow(url)
    const session = await dsh.open(world.workspace)

    await load(BRIDGE_PROTOCOL - 1)
    expect(await world.cli('doctor')).toMatchObject({ code: 0 })
    expect(bridgesIn(world)).toEqual([current])

    await load(BRIDGE_PROTOCOL + 1)
    expect(await world.cli('doctor')).toMatchObject({ code: 1, stdout: containing('a newer Control Room') })
    expect(await world.cli('connect')).toMatchObject({ code: 0 })
    // What the bridges before it had registered is the last one's now.
    expect((await dsh.command(session, '/team status'))?.text).toContain('is closed')
    expect(await (await fetch(`${url}${RUN_LINK_PATH}/any`)).text()).toContain('is closed')
  })
})

describe('with DSH not running', () => {
  test('when it is absent, connect says how to get it and writes nothing', async () => {
    await using world = await World.create()
    expect(await world.cli('connect')).toMatchObject({
      code: 1,
      stderr: containing('npm install --global @deepseek-ai/dsh'),
    })
    expect(await world.cli('doctor')).toMatchObject({ code: 1, stdout: containing('DSH is not installed') })
    expect(fs.existsSync(world.dshHome)).toBe(false)
  })

  test('connect installs the bridge for the next dsh web', async () => {
    await using world = await World.create()
    world.putDshOnPath()
    expect(await world.cli('connect')).toMatchObject({ code: 1, stderr: containing('loads at the next `dsh web`') })
    await world.startDsh()
    await expect.poll(() => world.bridgedPids()).toHaveLength(1)
    expect(await world.cli('doctor')).toMatchObject({ code: 0 })
  })

  test('--start starts the one on PATH, which outlives the command', async () => {
    await using world = await World.create()
    world.putDshOnPath()
    expect(await world.cli('connect', '--start')).toMatchObject({ code: 0 })
    expect(await world.cli('connect', '--start')).toMatchObject({ code: 0 })
    expect(world.bridgedPids()).toHaveLength(1)
  })

  test('--start remembers a DSH that is not on PATH', async () => {
    await using world = await World.connected()
    await world.killDsh()
    expect((await world.cli('connect', '--start', '--json')).json()).toMatchObject({ state: 'connected' })
  })

  test('--start names a port that is taken', async () => {
    await using world = await World.create()
    const squatter = net.createServer().listen(0, '127.0.0.1')
    onTestFinished(() => void squatter.close())
    await expect.poll(() => squatter.listening).toBe(true)
    const { port } = squatter.address() as net.AddressInfo
    world.env.DSH_CONTROL_ROOM_DSH_PORT = String(port)
    world.putDshOnPath()
    expect(await world.cli('connect', '--start')).toMatchObject({
      code: 1,
      stderr: containing(`127.0.0.1:${port} is in use`),
    })
  })

  test('--start shows the last words of a DSH that crashes', async () => {
    await using world = await World.create()
    writeProgram(path.join(world.root, 'bin', 'dsh'), 'echo "No HMR service" >&2; exit 7')
    const { code, stderr } = await world.cli('connect', '--start')
    expect(code).toBe(1)
    expect(stderr).toMatch(/DSH ended \(7\).*No HMR service/s)
  })

  test('a patch file that DSH could not load is refused untouched', async () => {
    await using world = await World.create()
    world.putDshOnPath()
    const broken = '- id: a\n- id: "b\n'
    world.put(patchFileOf(world), broken)
    expect(await world.cli('connect')).toMatchObject({ code: 2, stderr: containing('its YAML is broken at line') })
    expect(await world.cli('doctor')).toMatchObject({ code: 1, stdout: containing('its YAML is broken at line') })
    expect(fs.readdirSync(world.dshHome)).toEqual(['cordis.patch.yml'])
    expect(textOf(patchFileOf(world))).toBe(broken)
  })

  test('disconnect keeps what the user added to a patch file that connect created', async () => {
    await using world = await World.create()
    world.putDshOnPath()
    await world.cli('connect')
    fs.appendFileSync(patchFileOf(world), '- id: mine\n')
    expect(await world.cli('disconnect')).toMatchObject({ code: 0 })
    expect(textOf(patchFileOf(world))).toMatch(/^#.*\n- id: mine\n$/)
  })
})
