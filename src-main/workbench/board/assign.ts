// Giving a card to a member: a run of one task, which the same click stages and approves.
import { isDeepStrictEqual } from 'node:util'
import type { ApiInput } from '#shared/api/api.ts'
import type { Assignment } from '#shared/api/board.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { commandsOf, type Plan, PLAN_LIMITS } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { required } from '#shared/run/lookup.ts'
import { cut } from '#shared/text.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { asPlanMember } from '#shared/workbench/teams.ts'
import type { Engine } from '../../engine/engine.ts'
import { runHandlers } from '../../engine/run-handlers.ts'
import { isAncestor } from '../../git/commits.ts'
import { modifiedFiles, openWorkspace, type Repository, requireFitGit, startingPoint } from '../../git/repository.ts'
import { readyToStage } from '../../runs/desk.ts'
import type { Board } from './board.ts'
import { awaitedFault, titlesOf } from './card-rules.ts'
import { CARD_TASK, linkRun, roundOf } from './card-runs.ts'

interface Survey extends Assignment {
  plan: Plan
  repository: Repository
}

export async function previewAssignment(
  engine: Engine,
  board: Board,
  input: ApiInput<'previewAssignment'>,
): Promise<Assignment> {
  const [card, member] = [engine.records.get('card', input.card), engine.records.get('member', input.member)]
  const { base, commands, copies, modified, obstacles } = await survey(engine, board, card, member)
  return { base, commands, copies, modified, obstacles: [...holdsOn(board, card, member), ...obstacles] }
}

export async function assignCard(engine: Engine, board: Board, input: ApiInput<'assignCard'>): Promise<Card> {
  const { records, preferences } = engine
  const [card, member] = [records.get('card', input.card), records.get('member', input.member)]
  const { plan, repository, commands, modified, obstacles } = await survey(engine, board, card, member)
  const stage = await readyToStage(board.book, plan, repository, 'user', preferences.setupOf(repository.root))

  // Nothing is awaited from here until the run is staged, so two clicks at once cannot both pass.
  const now = records.get('card', card.id)
  const faults = [...holdsOn(board, now, records.get('member', member.id)), ...obstacles]
  if (now.revision !== input.revision || now.revision !== card.revision || !isDeepStrictEqual(commands, input.commands))
    faults.push(message('board.fault.outdated'))
  if (faults.length > 0) throw new Refusal('input', faults)
  if (modified.some((path) => !input.modified.includes(path)))
    throw new Refusal('needs-person', message('gate.planModified', { paths: modified }))
  const origin = { kind: 'card', id: card.id, key: roundOf(card) } as const
  const run = stage(undefined, { origin, identities: { [member.name]: member.id } })
  const assigned = linkRun(records, card, run)

  const { id: gate, subject } = required(run.gates[0], 'a plan gate')
  // A file that was changed in the last moment leaves the run at its gate, which tells of it.
  if (subject.kind === 'plan' && subject.modified.every((path) => input.modified.includes(path)))
    await runHandlers(engine).answerGate({ gate, answer: 'approve' })
  return assigned
}

async function survey(engine: Engine, board: Board, card: Card, member: Stored<'member'>): Promise<Survey> {
  if (card.workspace === undefined) throw new Refusal('input', message('board.fault.noWorkspace'))
  await requireFitGit()
  const repository = await openWorkspace(card.workspace)
  const setup = engine.preferences.setupOf(repository.root)
  const [base, modified, rules] = await Promise.all([
    startingPoint(repository),
    modifiedFiles(repository),
    engine.planRules('user'),
  ])
  const { title, acceptance, verify, artifacts } = card
  // In a plan, documents with no scope mean that no file may change. On a card, no scope always means every file.
  const inScope = card.inScope.length === 0 && artifacts.length > 0 ? ['**'] : card.inScope
  const terms = { title, description: descriptionOf(engine, board, card), acceptance, inScope, verify, artifacts }
  const task = { id: CARD_TASK, member: member.name, needsAcceptance: true, ...terms }
  const { plan, faults } = checkPlan(
    { goal: title, members: [asPlanMember(member)], tasks: [task] },
    { ...rules, setup },
  )
  const obstacles = [...faults.map((fault) => fault.message), ...(await outOfSight(board, card, repository, base))]
  const commands = [...commandsOf(plan), member.prepare].filter(Boolean)
  return { plan, repository, base, modified, obstacles, commands, copies: setup?.copy ?? [] }
}

function descriptionOf(engine: Engine, board: Board, card: Card): string {
  const { t } = engine.translator()
  const dependencies = titlesOf(board.dependenciesOf(card))
  const notes = card.earlier.flatMap(({ note }) => (note ? [t('board.brief.sentBack', { note })] : []))
  const buildsOn = dependencies.length > 0 ? [t('board.brief.buildsOn', { cards: dependencies })] : []
  const whole = [card.description, ...buildsOn, ...notes.toReversed()].join('\n\n')
  // Notes cannot be edited, so the oldest give way, or the card could never be assigned again.
  return cut(whole, PLAN_LIMITS.textLength, '')
}

function holdsOn(board: Board, card: Card, { id, name, isRetired }: Stored<'member'>): Message[] {
  if (card.doer === 'person') return [message('board.fault.own')]
  if (board.standingOf(card).column !== 'waiting') return [message('board.fault.assigned')]
  const [inHand, limit] = [board.inHandOf(id), board.book.moment().settings.wipLimit]
  return [
    isRetired && message('board.fault.retired', { name }),
    inHand.length >= limit && message('board.fault.limit', { name, limit, cards: titlesOf(inHand) }),
    awaitedFault(board, card),
  ].filter((fault) => typeof fault === 'object')
}

/** Work that was delivered to some other branch is not in the lane that this card would get. */
async function outOfSight(
  board: Board,
  card: Card,
  repository: Repository,
  base: Assignment['base'],
): Promise<Message[]> {
  const faults: Message[] = []
  for (const { run: id, title } of board.dependenciesOf(card)) {
    const run = id === undefined ? undefined : board.book.find(id)
    if (!run?.delivered || run.repository !== repository.commonDir || run.head === run.upstream) continue
    // Git fails on a commit that it has since collected, which is on no branch either.
    if (await isAncestor(repository, run.delivered.commit, base.commit).catch(() => false)) continue
    faults.push(message('board.fault.outOfSight', { card: title, branch: run.delivered.branch, base: base.branch }))
  }
  return faults
}
