import { expect, test } from 'vitest'
import { loadDemoScript } from './demo-script.ts'
import { demoTexts } from './demo-texts.ts'
import type { ChatMessage, ScriptedCall, Speech } from './model-server.ts'

const script = loadDemoScript(0)
const names = (calls: ScriptedCall[]): string[] => calls.map(({ name }) => name)

/** The calls that follow replies whose tools all gave these results, one result for each reply. */
async function callsAfter(task: string, results: (string | undefined)[]): Promise<ScriptedCall[]> {
  const messages: ChatMessage[] = []
  const next = async (): Promise<ScriptedCall[]> =>
    ((await script({ task, step: 0, asked: 0, messages })) as Speech).calls ?? []
  for (const text of results) {
    const calls = await next()
    messages.push({ role: 'assistant', text: '', calls: names(calls).map((name) => ({ name, arguments: '' })) })
    if (text !== undefined) messages.push(...calls.map(() => ({ role: 'tool', text, calls: [] })))
  }
  return next()
}

test('a member moves on when its calls worked', async () => {
  expect(names(await callsAfter('amounts', ['ok']))).toEqual(['edit', 'write'])
  expect(names(await callsAfter('amounts', ['ok', 'ok']))).toEqual(['bash'])
})

test.each(['Error: edit requires reading "src/money.js" first', 'The tool call was interrupted after…', undefined])(
  'after the result %j the step is done again with whole files',
  async (result) => {
    const calls = await callsAfter('amounts', ['ok', result])
    expect(names(calls)).toEqual(['read', 'write', 'read', 'write'])
    expect(JSON.stringify(calls[1])).toMatch(/Math\.trunc.*export function formatAmount/)
  },
)

test('a step that keeps failing is given up, so that the check decides', async () => {
  expect(names(await callsAfter('csv', ['ok', 'Error', 'Error', 'Error']))).toEqual(['task_submit'])
})

test('the captain offers its one revision once, and then says that it is a script', async () => {
  const declined = [{ name: 'task_submit', args: { summary: expect.stringContaining('is a script') } }]
  expect(await callsAfter('plan-2', [])).toMatchObject([{ args: { tasks: [{ id: 'changelog' }] } }])
  expect(await callsAfter('plan-2', ['Sent back'])).toMatchObject(declined)
  expect(await callsAfter('plan-3', [])).toMatchObject(declined)
})

test('in Chinese, every sentence is Chinese and nothing else differs', () => {
  const isProse = (key: string) => /^(goal|title|objective|description|acceptance|think|say|why|summary)$/.test(key)
  const split = (texts: object) => {
    const prose: string[] = []
    const rest = JSON.stringify(texts, (key, value) => (isProse(key) ? void prose.push(...[value].flat()) : value))
    return { prose, rest }
  }
  const chinese = split(demoTexts('zh-CN'))
  expect(chinese.prose.filter((sentence) => !/\p{Script=Han}/u.test(sentence))).toEqual([])
  expect(chinese.rest).toBe(split(demoTexts('en')).rest)
})

test('a task that is not in the script is handed to a person', async () => {
  expect(await script({ task: 'other', step: 0, asked: 0, messages: [] })).toMatchObject([
    { args: { outcome: 'blocked' } },
  ])
})
