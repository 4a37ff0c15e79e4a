// Plays resources/demo/script.yaml. Where a member has got to is read from its conversation and nowhere else,
// so a demo can be run twice at once, or be resumed after a restart.
import { demoFile, demoTexts, type Step } from './demo-texts.ts'
import type { ChatMessage, Script, ScriptedCall } from './model-server.ts'
import { bash, call, edit, read, submit, write } from './tool-calls.ts'

const REPLY_MS = 2200
const MS_PER_CHARACTER = 1
const TRIES_PER_STEP = 3
/** How DSH words the result of a call that failed, or that a restart cut short. */
const FAILED_RESULT = /^(?:Error|The tool call was interrupted)/
const REQUEST_TO_CAPTAIN = /^plan-\d+$/

/** `pace` scales every pause: 1 is for watching, 0 has none. */
export function loadDemoScript(pace: number): Script {
  const [english, chinese] = [demoTexts('en'), demoTexts('zh-CN')]
  return ({ task, messages }) => {
    // Like a real member, it answers in the language of the goal.
    const { plan, script } = messages[0]?.text.includes(chinese.plan.goal) ? chinese : english
    const steps = [script[task], REQUEST_TO_CAPTAIN.test(task) && script.otherRequests].flatMap((part) => part || [])
    const { done, tries } = progressIn(messages)
    const played = steps.slice(0, done + 1)
    const step = played.at(-1)
    if (!step) return [submit({ outcome: 'blocked', summary: 'The scripted model has no part for this task.' })]
    const speech = {
      reasoning: step.think,
      text: step.say,
      calls: callsOf(step, tries > 0 ? rewrites(step, played) : changes(step), task === 'plan' ? plan : {}),
    }
    return { ...speech, durationMs: pace * (REPLY_MS + MS_PER_CHARACTER * JSON.stringify(speech).length) }
  }
}

/** How many steps are behind the member, and how often it has tried the next. */
function progressIn(messages: ChatMessage[]): { done: number; tries: number } {
  let done = 0
  let tries = 0
  for (const [index, { calls }] of messages.entries()) {
    if (calls.length === 0) continue
    const worked = calls.every(({ name }, place) => {
      const result = messages[index + 1 + place]
      return name === 'read' || (result?.role === 'tool' && !FAILED_RESULT.test(result.text))
    })
    tries = worked ? 0 : (tries + 1) % TRIES_PER_STEP
    if (tries === 0) done++
  }
  return { done, tries }
}

function callsOf(step: Step, fileChanges: ScriptedCall[], plan: object): ScriptedCall[] {
  return [
    ...step.read.map(read),
    ...fileChanges,
    ...(step.run ? [bash(step.run.command, step.run.why)] : []),
    ...(step.submit ? [submit(step.submit)] : []),
    ...(step.propose ? [call('plan_propose', { ...plan, ...step.propose })] : []),
  ]
}

function changes(step: Step): ScriptedCall[] {
  return [
    ...step.edit.map(({ file, from, to }) => edit(file, from, to)),
    ...step.write.map((file) => write(file, demoFile(`work/${file}`))),
  ]
}

/** After a restart the lane may hold any part of the work, and DSH has forgotten what was read. Whole files are safe. */
function rewrites(step: Step, played: Step[]): ScriptedCall[] {
  const edits = played.flatMap((earlier) => earlier.edit)
  const edited = (file: string): string =>
    edits
      .filter((change) => change.file === file)
      .reduce((text, { from, to }) => text.replace(from, () => to), demoFile(`project/${file}`))
  return [
    ...step.edit.flatMap(({ file }) => [read(file), write(file, edited(file))]),
    ...step.write.flatMap((file) => [read(file), write(file, demoFile(`work/${file}`))]),
  ]
}
