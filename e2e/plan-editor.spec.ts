// The plan editor, by mouse and keyboard.
import fs from 'node:fs'
import type { Page } from '@playwright/test'
import { parse } from 'yaml'
import { button, card, expect, expectAccessible, panel, region } from './support/browser.ts'
import {
  canvas,
  centreOf,
  drag,
  expectLinks,
  field,
  handle,
  link,
  onCanvas,
  openEditor,
  placeOf,
  task,
} from './support/editor.ts'
import { submit, write } from './support/script.ts'
import { test } from './support/shared-app.ts'
import type { World } from './support/world.ts'

let world: World
let repository: string

test.beforeEach(async ({ page, app }) => {
  world = app.world
  repository = world.workspace
  await app.open(page, '/')
})

const members = [{ name: 'ana' }, { name: 'bo' }, { name: 'rex', role: 'reviewer' }]
const work = (id: string, more = {}) => ({ id, title: `Do ${id}`, ...more })
const dialog = (page: Page) => page.getByRole('dialog')
const tab = (page: Page, name: string) => page.getByRole('tab', { name: new RegExp(`^${name}`) })

async function exported(page: Page, format: string): Promise<string> {
  await button(page, 'Export').click()
  await page.getByRole('radio', { name: format, exact: true }).click()
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, /^Save plan/).click()])
  await page.keyboard.press('Escape')
  return fs.readFileSync(await download.path(), 'utf8')
}

async function importFile(page: Page, file: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()])
  await chooser.setFiles(file)
}

async function apply(page: Page, answer = 'Apply'): Promise<void> {
  await button(dialog(page), answer).click()
  await expect(button(page, 'Edit plan')).toBeVisible()
}

test('a plan is drawn from nothing with the mouse, and runs as it was drawn', async ({ page }) => {
  const [a, b, c] = ['task-1', 'task-2', 'task-3']
  await openEditor(page, repository)
  await page.keyboard.type('Drawn by hand')

  await test.step('add tasks, and link them', async () => {
    for (const [title, x, y] of [
      ['Schema', 150, 120],
      ['Endpoint', 520, 120],
    ] as const) {
      const point = await onCanvas(page, x, y)
      await page.mouse.dblclick(point.x, point.y)
      await expect(field(page, 'Title')).toBeFocused()
      await page.keyboard.type(title)
    }
    await drag(page, handle(page, a, 'source'), handle(page, b, 'target'))
    await drag(page, handle(page, a, 'source'), await onCanvas(page, 420, 330))
    await expect(task(page, c)).toContainText('“Title” is needed.')
    await page.keyboard.type('Form')
    await expectLinks(page, [`${a}>${b}`, `${a}>${c}`])
  })

  await test.step('move the end of a link', async () => {
    const start = await centreOf(link(page, a, c).locator('.react-flow__edgeupdater-target'))
    await page.mouse.click(start.x, start.y)
    await expect(panel(page)).toHaveAccessibleName('Dependency')
    await drag(page, link(page, a, c).locator('.react-flow__edgeupdater-source'), task(page, b))
    await expectLinks(page, [`${a}>${b}`, `${b}>${c}`])
  })

  await test.step('a cycle is refused, and shown, while it is dragged', async () => {
    await drag(page, handle(page, c, 'source'), task(page, a), async () => {
      await expect(canvas(page).getByRole('status')).toHaveText(
        'That would make a cycle: Schema → Endpoint → Form → Schema',
      )
      await expect(page.locator('.react-flow__edge.circular')).toHaveCount(2)
    })
    await expect(page.locator('.react-flow__edge.circular')).toHaveCount(0)
    await expectLinks(page, [`${a}>${b}`, `${b}>${c}`])
  })

  await test.step('delete a link, undo and redo', async () => {
    await link(page, a, b).click({ force: true })
    await page.keyboard.press('Delete')
    await expectLinks(page, [`${b}>${c}`])
    await page.keyboard.press('ControlOrMeta+z')
    await expectLinks(page, [`${a}>${b}`, `${b}>${c}`])
    await page.keyboard.press('ControlOrMeta+Shift+z')
    await expectLinks(page, [`${b}>${c}`])
    await button(page, 'Undo').click()
  })

  await test.step('select many, give them a member, copy and paste them', async () => {
    await page.keyboard.down('Shift')
    await drag(page, await onCanvas(page, 740, 30), await onCanvas(page, 500, 420))
    await page.keyboard.up('Shift')
    await expect(panel(page)).toHaveAccessibleName('2 tasks selected')
    for (const count of [3, 2]) {
      await task(page, a).click({ modifiers: ['Shift'] })
      await expect(panel(page)).toHaveAccessibleName(`${count} tasks selected`)
    }
    await drag(page, button(region(page, 'Members'), /^builder/), task(page, c))
    await expect(page.locator('[data-task]').filter({ hasText: 'builder' })).toHaveCount(2)
    await page.keyboard.press('ControlOrMeta+c')
    await page.keyboard.press('ControlOrMeta+v')
    await expectLinks(page, [`${a}>${b}`, `${b}>${c}`, `${a}>task-4`, 'task-4>task-5'])
    await page.keyboard.press('ControlOrMeta+x')
    await expect(page.locator('[data-task]')).toHaveCount(3)
    await button(page, 'Fit the whole graph').click()
  })

  await test.step('a placed card stays through a layout and a reload', async () => {
    const before = await placeOf(task(page, c))
    const from = await centreOf(task(page, c))
    await drag(page, from, { x: from.x - 60, y: from.y + 90 })
    const placed = await placeOf(task(page, c))
    expect(placed.y).toBeGreaterThan(before.y + 50)
    await button(page, 'Reset positions').click()
    await expect.poll(() => placeOf(task(page, c))).not.toEqual(placed)
    await button(page, 'Undo').click()
    await button(page, 'Add next task').click()
    await page.keyboard.type('Left to the layout')
    await button(page, 'Auto-layout').click()
    await expect(button(page, 'Auto-layout')).toBeEnabled()
    await field(page, 'Goal').fill('Drawn by mouse')
    await page.reload()
    await expect(page.getByRole('link', { name: 'Drawn by mouse draft' })).toBeVisible()
    expect(await placeOf(task(page, c))).toEqual(placed)
    await expect(canvas(page).getByRole('img', { name: 'Minimap' })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('stage it', async () => {
    const [first, last] = [await placeOf(task(page, a)), await placeOf(task(page, c))]
    await button(page, 'Stage for approval').click()
    const [liveFirst, liveLast] = [await placeOf(card(page, 'Schema')), await placeOf(card(page, 'Form'))]
    expect([liveLast.x - liveFirst.x, liveLast.y - liveFirst.y]).toEqual([last.x - first.x, last.y - first.y])
    await expect(page.getByRole('link', { name: /draft$/ })).toHaveCount(0)
    await button(page, 'Approve').click()
    await expect(page.getByRole('main')).toContainText('4 of 4')
  })
})

test('the keyboard alone writes a whole contract, and faults come and go as it types', async ({ page }) => {
  await openEditor(page, repository, {
    goal: 'By keys',
    members,
    tasks: [work('base'), work('docs', { inScope: 'src/a.ts' })],
  })
  const { keyboard } = page
  await keyboard.press('t')
  await keyboard.type('Login')
  await keyboard.press('Tab')
  await keyboard.type('base')
  await expect(panel(page).getByRole('alert')).toHaveText('“base” is taken.')
  await keyboard.type(' "2"')
  await keyboard.press('Tab')
  const login = task(page, 'base "2"')
  await keyboard.type('impl')
  await expect(login).toContainText('“Objective” is needed.+3')
  await keyboard.press('ControlOrMeta+Enter')
  await expect(dialog(page).getByRole('listitem')).toHaveCount(4)
  await keyboard.press('Enter')
  await expect(field(page, 'Objective')).toBeFocused()
  await keyboard.type('People can log in')
  await field(page, 'Accepted when 1').focus()
  await keyboard.type('A wrong password gives 401\nA right one gives 200')
  await field(page, 'Checked by 1').fill('npm test')
  await field(page, 'May change 1').fill('../src')
  await expect(login).toContainText('is not a path within the repository')
  await field(page, 'May change 1').fill('src/**')
  await field(page, 'Waits for my acceptance before it lands').press('Space')
  await field(page, 'Member').press('b')
  await expect(login).toContainText('Takes turns with Do docs')

  await button(page, 'Add to “Comes after”').press('Enter')
  await expectAccessible(page)
  const browser = await page.context().newCDPSession(page)
  await browser.send('Input.imeSetComposition', { text: 'base', selectionStart: 4, selectionEnd: 4 })
  await keyboard.press('Enter')
  await keyboard.press('Escape')
  await browser.send('Input.insertText', { text: 'base' })
  await expect(dialog(page).getByRole('option')).toHaveText(['Do basebase'])
  await expectLinks(page, [])
  await keyboard.press('Enter')
  await expectLinks(page, ['base>base "2"'])

  await expect(button(page, 'Add to “Comes after”')).toBeFocused()
  await keyboard.press('Escape')
  const before = await placeOf(login)
  await keyboard.press('ArrowDown')
  expect(await placeOf(login)).toEqual({ ...before, y: before.y + 5 })
  await keyboard.press('Escape')
  await expect(panel(page)).toContainText('Critical path · 2 tasksDo base → Login')
  await expect(panel(page)).toContainText('Up to 2 tasks at once.')
  await expect(button(panel(page), /^Do docs · Login/)).toContainText('src/a.ts · src/**')
  await expect(panel(page).getByRole('listitem').filter({ hasText: 'npm test' })).toBeVisible()
  expect(parse(await exported(page, 'YAML')).tasks[2]).toMatchObject({
    kind: 'implementation',
    member: 'bo',
    dependsOn: ['base'],
    objective: 'People can log in',
    acceptance: ['A wrong password gives 401', 'A right one gives 200'],
    needsAcceptance: true,
  })

  await task(page, 'base').locator('..').press('Space')
  await login.locator('..').press('Shift+Space')
  await expect(panel(page)).toHaveAccessibleName('2 tasks selected')
  await task(page, 'base').locator('..').press('Enter')
  await button(page, 'Add to “Comes after”').press('Enter')
  await expect(dialog(page).getByRole('option', { name: 'Login would make a cycle' })).toBeDisabled()
})

test('a faulty file is mended in the tables, and exported in each format', async ({ page }) => {
  const file = world.put(
    '../plan.yaml',
    `goal: From a file
members: [{ name: ana }]
tasks:
  - { id: a, title: 'Say "hi" <b>', member: anna }
  - { id: b, title: B, dependsOm: [a] }
`,
  )
  await button(page.getByRole('navigation'), 'New run').click()
  await page.getByLabel('Repository folder').fill(repository)
  await page.getByRole('radio', { name: 'From a file' }).click()
  await page.getByRole('textbox', { name: 'Plan file' }).fill(file)
  await button(page, 'Open in the editor').click()
  await expect(task(page, 'a')).toContainText('There is no member “anna”. Did you mean “ana”?')
  await expect(region(page, 'Not everything could be imported as it was written.')).toContainText(/dependsOm.*line 5/)

  await tab(page, 'Tasks').click()
  await expect(field(page, 'Member of a')).toHaveAttribute('aria-invalid', 'true')
  await field(page, 'Member of a').selectOption('ana')
  await field(page, 'Title of a').press('Enter')
  await expect(field(page, 'Title of b')).toBeFocused()
  await field(page, 'Title of b').fill('Second')
  await button(page, /^Comes after of b/).click()
  await button(page, 'Add to “Comes after”').click()
  await page.getByRole('option', { name: /^Say/ }).click()
  await field(page, 'Id of a').fill('first')
  await page.keyboard.press('Enter')
  await expect(button(page, /^Comes after of b/)).toHaveText('first')
  await expectAccessible(page)

  await tab(page, 'Members').click()
  await field(page, 'Name of ana').fill('eve')
  await field(page, 'Role of ana').focus()
  await field(page, 'Role of eve').fill('backend')
  await field(page, 'Model of eve').selectOption('deepseek-official/deepseek-v4-pro')
  await field(page, 'Effort of eve').selectOption('max')
  await expect(button(page, 'No faults')).toBeVisible()

  const yaml = await exported(page, 'YAML')
  expect(parse(yaml)).toEqual({
    goal: 'From a file',
    members: [{ name: 'eve', role: 'backend', provider: 'deepseek-official', model: 'deepseek-v4-pro', effort: 'max' }],
    tasks: [
      { id: 'first', title: 'Say "hi" <b>', member: 'eve' },
      { id: 'b', title: 'Second', dependsOn: ['first'] },
    ],
  })
  expect(await exported(page, 'Mermaid')).toContain('t1["Say #34;hi#34; #60;b#62;<br>eve"]')
  const json = world.put('../plan.json', await exported(page, 'JSON'))

  await importFile(page, world.put('../broken.yaml', 'goal: [open'))
  await expect(page.getByRole('alert')).toContainText('This is not valid YAML or JSON')
  await importFile(page, file)
  await expect(field(page, 'Name of ana')).toBeVisible()
  await importFile(page, json)
  await expect(field(page, 'Name of eve')).toBeVisible()
  expect(await exported(page, 'YAML')).toBe(yaml)

  const draft = page.url()
  await button(page, 'Discard draft').click()
  await button(page.getByRole('alertdialog'), 'Discard draft').click()
  await expect(page.getByRole('heading', { name: 'New run' })).toBeVisible()
  await page.goto(draft)
  await expect(page.getByText('This draft cannot be opened')).toBeVisible()
})

test('a running plan is edited, and what the run does meanwhile costs no edit', async ({ page, app }) => {
  const [build, rest] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  const finding = { severity: 'high', problem: 'It is wrong', requiredFix: 'Put it right' }
  world.model.script = async ({ task: id, step }) => {
    if (id === 'check') return [submit({ verdict: 'needs_revision', findings: [finding] })]
    if (id === 'check-2') return [submit({ verdict: 'pass' })]
    await (id === 'build' ? build : rest).promise
    return id === 'told' && step === 0 ? [write('early.txt')] : [write(`${id}.txt`), submit()]
  }
  const review = { kind: 'review', reviews: 'build', objective: 'Find defects', acceptance: 'None is left' }
  const tasks = [
    work('build', { member: 'ana' }),
    work('told', { member: 'bo' }),
    work('moved', { member: 'cy' }),
    work('check', review),
    work('last', { dependsOn: 'check' }),
    work('spare', { dependsOn: 'told' }),
  ]
  const run = await app.start('Under way', tasks, [...members, { name: 'cy' }])
  await app.open(page, `/runs/${run}`)
  await expect.poll(() => ['build', 'told', 'moved'].every((id) => world.callsAbout(id).length > 0)).toBe(true)
  await button(page, 'Edit plan').click()

  await test.step('edit tasks that have started, and some that have not', async () => {
    await task(page, 'told').click()
    await expect(field(page, 'Kind')).toBeDisabled()
    await field(page, 'Objective').fill('Mind the gap')
    await drag(page, handle(page, 'build', 'source'), task(page, 'told'), () =>
      expect(canvas(page).getByRole('status')).toContainText('“Do told” has started'),
    )
    await drag(page, handle(page, 'moved', 'source'), task(page, 'last'))
    await task(page, 'spare').click()
    await page.keyboard.press('Delete')
    await button(page, 'Add member').click()
    await field(page, 'Name').fill('dee')
    await page.keyboard.press('Enter')
    await drag(page, button(region(page, 'Members'), /^dee/), task(page, 'moved'))
    await button(region(page, 'Members'), /^cy/).click()
    await button(panel(page), 'Remove').click()
    await expect(task(page, 'moved')).toContainText('cy is taken off Do moved')
    await task(page, 'build').click()
    await field(page, 'Title').fill('Build it better')
  })

  await test.step('one of them ends, and its review adds a repair', async () => {
    build.resolve()
    await expect(region(page, "The run's plan changed meanwhile.")).toContainText('Changed “Do last”: Comes after')
    await expect(link(page, 'check-2', 'last')).toBeAttached()
    await expect(link(page, 'moved', 'last')).toBeAttached()
    await expectAccessible(page)
    await button(region(page, '“Do build” has ended.'), 'Keep mine as a follow-up').click()
    await expect(task(page, 'build-2')).toContainText('Build it better')
    await expect(task(page, 'build')).toContainText('Do build')
  })

  await test.step('see what it interrupts, and apply it', async () => {
    await button(page, 'Review changes').click()
    await expect(dialog(page)).toContainText('cy is taken off Do moved. Its work so far is saved')
    await expect(dialog(page)).toContainText('bo is told of the new contract of Do told')
    await expect(dialog(page)).toContainText('Removed “Do spare”')
    await expectAccessible(page)
    await apply(page, 'Apply all the same')
    rest.resolve()
    await expect(page.getByRole('main')).toContainText('8 of 8')
    await expect(card(page, 'Do moved')).toContainText('dee')
    expect(app.lastSeenBy('told')).toContain('Mind the gap')
    expect((await app.read(run)).tasks.find(({ id }) => id === 'told')?.history).toHaveLength(1)
    expect(world.callsAbout('spare')).toEqual([])
  })

  await test.step('start a new plan from it, without the tasks that the engine added', async () => {
    await button(page, 'Use as a new plan').click()
    await expectLinks(page, ['build>check', 'check>last', 'moved>last', 'build>build-2'])
    await expect(button(page, 'No faults')).toBeVisible()
  })
})

test('two pages edit one plan, and neither loses anything', async ({ page, context, app }) => {
  const run = await app.stage('Shared', [work('a'), work('b')], members)
  const other = await context.newPage()
  for (const [editor, name, key] of [
    [page, 'Mine', 'Objective'],
    [other, 'Theirs', 'Description'],
  ] as const) {
    await app.open(editor, `/runs/${run}`)
    await button(editor, 'Edit plan').click()
    await button(editor, 'Add task').click()
    await editor.keyboard.type(`New of ${name}`)
    for (const id of ['b', 'a']) {
      await task(editor, id).click()
      await field(editor, 'Title').fill(`${name} ${id}`)
    }
    await field(editor, key).fill(`From ${name}`)
  }
  await button(other, 'Review changes').click()
  await apply(other)

  await expect(region(page, "The run's plan changed meanwhile.")).toContainText('Added “New of Theirs”')
  await expect(field(page, 'Description')).toHaveValue('From Theirs')
  await button(page, 'Undo').click()
  await expect(field(page, 'Objective')).toHaveValue('')
  await expect(field(page, 'Description')).toHaveValue('From Theirs')
  await button(page, 'Redo').click()
  await page.reload()
  await button(page, 'Review changes').click()
  await expect(region(page, 'Theirs a · Title')).toContainText(/Mine a.*Theirs a/)
  await expectAccessible(page)
  await button(region(page, 'Theirs a · Title'), 'Keep mine').click()
  await button(region(page, 'Theirs b · Title'), 'Take theirs').click()

  await test.step('a second window on the same draft follows it', async () => {
    await other.goto(page.url())
    await field(page, 'Goal').fill('Shared by two')
    await expect(field(other, 'Goal')).toHaveValue('Shared by two')
    await other.close()
  })

  await button(page, 'Review changes').click()
  await apply(page)
  await button(page.getByRole('navigation'), 'New run').click()
  await page.getByLabel('Repository folder').fill(repository)
  await page.getByRole('radio', { name: 'An earlier run' }).click()
  await page.getByRole('combobox', { name: 'An earlier run' }).selectOption({ index: 1 })
  await button(page, 'Open in the editor').click()
  expect(parse(await exported(page, 'YAML')).tasks).toEqual([
    { id: 'a', title: 'Mine a', objective: 'From Mine', description: 'From Theirs' },
    { id: 'b', title: 'Theirs b' },
    { id: 'task-1', title: 'New of Theirs' },
    { id: 'task-2', title: 'New of Mine' },
  ])
})

test('a plan of 1,000 tasks is edited on the canvas, and its table draws only the rows in sight', async ({
  page,
  app,
}) => {
  const size = 1000
  const tasks = Array.from({ length: size }, (_, at) =>
    work(`t${at}`, {
      inScope: `src/${at}/**`,
      dependsOn: at < 10 ? [] : [`t${at - 10}`, `t${at - (at % 10) - 10 + ((at + 1) % 10)}`],
    }),
  )
  await app.engine.call('saveSettings', { changes: { mostTasks: size } })
  await openEditor(page, repository)
  await importFile(page, world.put('../plan.json', JSON.stringify({ goal: 'Large', members, tasks })))
  await expect(panel(page)).toContainText('Up to 10 tasks at once.')

  await task(page, 't0').dblclick()
  for (const letter of ' and twenty more keys') await page.keyboard.type(letter)
  await expect(task(page, 't0')).toContainText('twenty more keys')

  await tab(page, 'Tasks').click()
  await field(page, 'Title of t0').hover()
  await page.mouse.wheel(0, size * 40)
  await field(page, `Title of t${size - 1}`).fill('')
  await expect(button(page, '1 fault')).toBeVisible()
  expect(await page.getByRole('row').count()).toBeLessThan(40)
})

test('the draft of a run that is discarded can become a new plan', async ({ page, app }) => {
  const run = await app.stage('Given up', [work('a')], members)
  await app.open(page, `/runs/${run}`)
  await button(page, 'Edit plan').click()
  await field(page, 'Goal').fill('Tried again')
  await app.engine.call('discardRun', { run })
  await button(page, 'Use as a new plan').click()
  await expect(button(page, 'Stage for approval')).toBeVisible()
  await expect(page.getByRole('link', { name: /draft$/ })).toHaveText(['Tried againdraft'])
})

test('it fits a narrow window, in Chinese and in the dark', async ({ page, app }) => {
  await openEditor(page, repository, {
    goal: '登录',
    members,
    tasks: [work('a'), work('b', { dependsOn: 'a', title: '' })],
  })
  await app.engine.call('saveSettings', { changes: { language: 'zh-CN', theme: 'dark' } })
  await page.setViewportSize({ width: 1024, height: 700 })
  await page.reload()
  await task(page, 'b').click()
  await expect(task(page, 'b')).toContainText('需要填写“标题”。')
  for (const name of ['提交审批', '导出', '添加成员']) await expect(button(page, name)).toBeInViewport({ ratio: 1 })
  await expectAccessible(page)
})
