import { button, expect, expectAccessible, openApp, region, test } from './support/browser.ts'
import { World } from './support/world.ts'

test('says how to get DSH, notices it once it is installed, and starts it', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world)
  const dsh = region(page, 'Your DSH')
  await expect(dsh).toContainText('npm install -g @deepseek-ai/dsh')
  await expect(button(page, 'Try the demo')).toBeVisible()
  await button(page, 'Connect to DSH').click()
  await expect(dsh.getByRole('alert')).toContainText('No DSH was found')
  await expectAccessible(page)

  world.putDshOnPath()
  await page.evaluate("window.dispatchEvent(new Event('focus'))")
  await button(dsh, 'Start and connect to DSH').click()
  await expect(button(dsh, 'New run')).toBeVisible()
  expect(world.bridgedPids()).toHaveLength(1)
})

test('explains a missing or refused token, and takes the right one in the same tab', async ({ page }) => {
  await using world = await World.create()
  const address = await world.serve()
  const { origin } = new URL(address)
  await page.goto(origin)
  await expect(page.getByRole('alert')).toContainText('This address has no access token.')
  await page.goto(`${origin}/#token=outdated`)
  await expect(page.getByRole('alert')).toContainText('The access token was refused.')
  await page.goto(`${address}&/inbox`)
  await expect(page.getByText('Nothing waits for you')).toBeVisible()
  await expect(page).toHaveURL(`${origin}/#/inbox`)

  // The pane that starts with the focus is outlined only for someone at the keyboard.
  await expect(page.locator('[data-pane]:focus')).toHaveCSS('outline-width', '0px')
  await page.keyboard.press('F6')
  await expect(page.locator('[data-pane]:focus')).toHaveCSS('outline-width', '1px')
})

test('says when the line is down, and catches up on what it missed', async ({ page }) => {
  await using world = await World.create()
  let isDown = false
  let cut = async (): Promise<void> => {}
  await page.routeWebSocket(/\/api/, (socket) => {
    if (isDown) return socket.close()
    socket.connectToServer()
    cut = () => socket.close()
    return undefined
  })
  await openApp(page, world, '/inbox')
  await expect(page.getByText('Nothing waits for you')).toBeVisible()

  isDown = true
  await cut()
  await expect(page.getByRole('contentinfo')).toContainText("DSH's state is unknown")
  await expect(page.getByRole('alert')).toBeVisible()
  const plan = {
    goal: 'Staged meanwhile',
    members: [{ name: 'ana', role: 'backend' }],
    tasks: [{ id: 'a', title: 'A' }],
  }
  await world.cli('run', world.put('../plan.json', JSON.stringify(plan)))

  isDown = false
  await expect(page.getByRole('main').getByRole('link', { name: 'Staged meanwhile' })).toBeVisible()
  await expect(page.getByRole('alert')).toBeHidden()
})
