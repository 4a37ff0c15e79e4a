// What a mirrored task was told, and what it has reported.
import type { ReactNode } from 'react'
import { type MirrorBoard, type MirroredCard, type MirroredTask, NOTE_KEYS } from '#shared/mirror.ts'
import { CodeList } from '../components/code-list.tsx'
import { Section } from '../components/layout.tsx'
import { Markdown } from '../components/markdown.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { CardLink } from './card-list.tsx'
import { CycleList } from './cycle-list.tsx'

const MOST_LINKS = 100

interface CardContractProps {
  board: MirrorBoard
  card: MirroredCard
  task: MirroredTask
}

export function CardContract({ board, card, task }: CardContractProps): ReactNode {
  const { t } = useText()
  const needs = new Set(task.dependsOn)
  const prose = [
    [t('ui.contract.objective'), task.objective],
    [t('ui.contract.description'), task.description],
    [t('ui.contract.acceptance'), asList(task.acceptance)],
    [t('mirror.screen.findings'), asList(task.findings)],
    ...NOTE_KEYS.map((key) => [t(`mirror.note.${key}`), task.notes[key]] as const),
  ] as const
  const links = [
    [t('ui.contract.dependsOn'), board.cards.filter(({ key }) => needs.has(key))],
    [t('ui.contract.dependents'), board.cards.filter(({ after }) => after.includes(card.key))],
  ] as const
  const cycles = board.cycles.filter((cycle) => cycle.task === card.key)
  return (
    <>
      {prose.map(
        ([title, text]) =>
          text && (
            <Section key={title} title={title}>
              <Markdown text={text} />
            </Section>
          ),
      )}
      {(['inScope', 'outOfScope', 'verify'] as const).map(
        (key) =>
          task[key].length > 0 && (
            <Section key={key} title={t(`ui.contract.${key}`)}>
              <CodeList items={task[key]} />
            </Section>
          ),
      )}
      {links.map(
        ([title, cards]) =>
          cards.length > 0 && (
            <Section key={title} title={title}>
              <div className="-mx-2">
                {cards.slice(0, MOST_LINKS).map((other) => (
                  <CardLink key={other.key} team={board.key} card={other} />
                ))}
              </div>
              {cards.length > MOST_LINKS && (
                <p className="text-muted">{t('list.more', { count: cards.length - MOST_LINKS })}</p>
              )}
            </Section>
          ),
      )}
      {cycles.length > 0 && (
        <Section title={t('mirror.screen.view.cycles')}>
          <CycleList board={board} cycles={cycles} />
        </Section>
      )}
      <Section title={t('ui.contract.id')}>
        <p className="wrap-anywhere">{joinFacts(task.id, task.kind, task.workspace)}</p>
      </Section>
    </>
  )
}

function asList(items: string[]): string {
  return items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n')
}
