// How a member is equipped for a task: its instructions, and only the tools that the work needs.
import type { MemberSpec } from '#shared/bridge-protocol.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import { memberByName, required } from '#shared/run/lookup.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import { CAPTAIN, type Run } from '#shared/run/run.ts'
import { laneEnvironment } from '../../lanes/environment.ts'
import { advisersTools } from '../advisers.ts'
import type { TaskAtWork } from '../rules/decision.ts'
import { clarifies } from '../rules/questions.ts'
import type { AttemptStep } from '../step.ts'
import { ownToolsFor } from './own-tools.ts'
import { roleTexts } from './roles.ts'

export const WRITING_TOOLS = ['write', 'edit']
export const READING_TOOLS = ['read', 'glob', 'grep']
const TOOLS_BY_ROLE = new Map([
  ['researcher', ['web_search']],
  ['frontend', ['read_image']],
  ['ui', ['read_image']],
])
const IMAGE = /\.(?:png|jpe?g|gif|webp)$/i

export function hostToolsFor(run: Run, task: TaskAtWork): string[] {
  const member = memberByName(run, task.attempt.member)
  const usual = [...READING_TOOLS, 'bash', ...WRITING_TOOLS, ...(TOOLS_BY_ROLE.get(member.role) ?? [])]
  const forAttachments = run.charter?.attachments?.some((file) => IMAGE.test(file)) ? ['read_image'] : []
  const tools = isCaptains(task) ? READING_TOOLS : (member.tools ?? usual)
  const writes = changesFiles(task, member)
  return [...new Set([...tools, ...forAttachments])].filter((tool) => writes || !WRITING_TOOLS.includes(tool))
}

type Assignment = Pick<AttemptStep, 'run' | 'task' | 'shop'>

/** It needs no seat, so a preview can ask too. */
export function equipment({
  run,
  task,
  shop,
}: Assignment): Pick<MemberSpec, 'instructions' | 'hostTools' | 'ownTools'> & { introduction: string } {
  const member = memberByName(run, task.attempt.member)
  const settings = shop.settings()
  const roles = [
    isCaptains(task) ? 'captain' : 'member',
    judgesWork(task) && 'review',
    plannerOf(run, task) && 'plan',
    (clarifies(task) || settings.expertise !== 'developer') && `person-${settings.expertise}`,
    // Whoever is the captain is one only while it plans.
    member.role !== CAPTAIN.role && member.role,
  ].filter((name) => typeof name === 'string')
  const instructions = [
    ...roleTexts(shop.dataFolder, roles),
    ...shop.advisers.flatMap((adviser) => adviser.instructions?.(run, task) ?? []),
    member.instructions,
  ]
  return {
    // Apart from the instructions, so that all members of a role share those.
    introduction: `Your name is ${member.name} and your role is ${member.role}.`,
    instructions: instructions.filter(Boolean).join('\n\n'),
    hostTools: hostToolsFor(run, task),
    ownTools: [...ownToolsFor(run, task, settings), ...advisersTools(shop.advisers, run, task).map(({ spec }) => spec)],
  }
}

export function memberSpec({ run, task, shop }: Assignment): MemberSpec {
  const member = memberByName(run, task.attempt.member)
  const { session, lane, route } = required(task.attempt.seat, 'a seat')
  return {
    session,
    attempt: task.attempt.id,
    title: `${member.name}: ${member.keepContext ? run.goal : task.title}`,
    cwd: lane,
    route,
    ...equipment({ run, task, shop }),
    shellEnv: laneEnvironment(lane, run.workspace),
  }
}
