// Closing, quitting, crashing and the self-test, on the built bundles against a fake of Electron.
import fs from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { connectPage, openApp, prepareApp, stageRun } from '../../e2e/support/desktop-app.ts'
import { menuItem } from '../../e2e/support/fake-electron.ts'
import { pretendPlatform } from '../../e2e/support/platform.ts'
import { VERDICT_MARK } from './launch-protocol.ts'

async function openWithRun() {
  const opened = await openApp()
  const { electron } = opened
  const page = connectPage(electron.loadPreload())
  const { gates } = await stageRun(page)
  await expect.poll(() => electron.trays[0]!.toolTip).toContain('1 thing needs you')
  await page.call('answerGate', { gate: gates[0]!.id, answer: 'approve' })
  await expect.poll(() => electron.trays[0]!.toolTip).toContain('1 run under way')
  return { ...opened, page }
}

describe('with nothing under way, closing the window', () => {
  test('ends the app', async () => {
    pretendPlatform('linux')
    const { electron, window } = await openApp()
    window.close()
    expect(await electron.exitCode).toBe(0)
    expect(electron.dialog.showMessageBox).not.toHaveBeenCalled()
  })

  test('leaves it in the Dock on macOS', async () => {
    pretendPlatform('darwin')
    const { electron, window } = await openApp()
    window.close()
    expect(window.state).toBe('hidden')
    electron.app.emit('activate')
    expect(window.state).toBe('shown')
    expect(menuItem(electron.menu!, 'Hide others')?.role).toBe('hideOthers')
  })
})

describe('with a run under way', () => {
  test('the window closes to the tray, which is said once', async () => {
    const { electron, window, page } = await openWithRun()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    window.close()
    expect(window.state).toBe('hidden')
    ;(menuItem(electron.trays[0]!.menu, 'Show the window')!.click as () => void)()
    expect(window.state).toBe('shown')
    window.close()
    expect(electron.notifications).toEqual(['Your runs go on'])
    expect((await page.call('snapshot', {})).runs).toMatchObject([{ state: 'running' }])
    // It has no DSH to work with.
    expect(electron.blockers.size).toBe(0)
  })

  test('quitting asks, once at a time, and does as it is told', async () => {
    const { electron, window } = await openWithRun()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    for (const [answer, state] of Object.entries({ Cancel: 'shown', 'Go on in the background': 'hidden' })) {
      electron.willPress(answer)
      electron.app.quit()
      electron.app.quit()
      await electron.dialog.showMessageBox.mock.results.at(-1)!.value
      expect(window.state).toBe(state)
    }
    expect(await electron.quit()).toBe(0)
    expect(electron.dialog.showMessageBox).toHaveBeenCalledTimes(3)
  })

  test.for(['a signal', 'a shutdown', 'a log-out'] as const)('%s ends the app unasked', async (cause) => {
    const { electron, window } = await openWithRun()
    if (cause === 'a signal') process.listeners('SIGTERM').at(-1)!('SIGTERM')
    else if (cause === 'a shutdown') electron.powerMonitor.emit('shutdown')
    else window.emit('session-end')
    expect(await electron.exitCode).toBe(0)
    expect(electron.dialog.showMessageBox).not.toHaveBeenCalled()
  })
})

test('a crashed page is loaded again, until the third crash asks the person', async () => {
  const { electron, window } = await openApp()
  const crash = () => window.webContents.emit('render-process-gone', {}, { reason: 'oom' })
  for (const count of [1, 2]) {
    crash()
    await expect.poll(() => window.webContents.reload).toHaveBeenCalledTimes(count)
  }
  electron.willPress('Quit')
  crash()
  expect(await electron.exitCode).toBe(0)
  expect(electron.dialog.showMessageBox.mock.calls).toMatchObject([[{ detail: expect.stringContaining('oom') }]])
  expect(window.webContents.reload).toHaveBeenCalledTimes(2)
})

describe('the self-test', () => {
  function prepareSelfTest() {
    const prepared = prepareApp()
    prepared.electron.switches['self-test'] = ''
    return prepared
  }

  test('names the step that failed, and keeps away from the person’s data and DSH', async () => {
    const { electron, printed, dataFolder } = prepareSelfTest()
    const dshHome = process.env.DSH_HOME!
    await electron.launch()
    await expect.poll(() => electron.trays[0]?.toolTip).toBeTruthy()
    electron.windows[0]!.webContents.emit('preload-error', {}, 'index.cjs', new Error('no such module'))

    expect(await electron.exitCode).toBe(1)
    expect(JSON.parse(String(printed.mock.lastCall).replace(VERDICT_MARK, ''))).toEqual({
      passed: false,
      steps: [{ step: 'window' }, { step: 'engine' }, { step: 'page', failure: 'no such module' }],
    })
    expect([fs.readdirSync(dataFolder), fs.readdirSync(dshHome)]).toEqual([['self-test'], []])
  })

  test('does not pass by handing over to another', async () => {
    const { electron } = prepareSelfTest()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    electron.app.requestSingleInstanceLock.mockReturnValue(false)
    await electron.launch()
    expect(await electron.exitCode).toBe(1)
  })
})
