// A card's plan gate: who does it, what that lets run, and what it will not see.
import { type ReactNode, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import { Button } from '../../components/button.tsx'
import { CodeList } from '../../components/code-list.tsx'
import { Banner } from '../../components/layout.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { Tick } from '../../components/tick.tsx'
import { call } from '../../engine/connection.ts'
import { Fact, Facts } from '../../gates/facts.tsx'
import { useAction } from '../../state/use-action.ts'
import { joinFacts, shortCommit } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { MemberPicker } from '../team/member-picker.tsx'
import { useBoard } from './use-board.ts'

export function AssignDialog({ card, onClose }: { card: Card; onClose: () => void }): ReactNode {
  const { t } = useText()
  const [member, setMember] = useState<string>()
  return (
    <Modal title={t('board.assign.title', { title: card.title })} onClose={onClose}>
      <MemberPicker label={t('board.assign.member')} value={member} onPick={setMember} />
      {member && <Terms key={member} card={card} member={member} onDone={onClose} />}
    </Modal>
  )
}

function Terms({ card, member, onDone }: { card: Card; member: string; onDone: () => void }): ReactNode {
  const { t } = useText()
  const [edition, setEdition] = useState(0)
  const [leftOut, setLeftOut] = useState<string[]>([])
  const { value, refusal } = useBoard('previewAssignment', { card: card.id, member }, edition)
  const lookAgain = (): void => setEdition(edition + 1)
  const assigning = useAction((commands: string[]) =>
    call('assignCard', { card: card.id, revision: card.revision, member, commands, modified: leftOut })
      .then(onDone)
      .finally(lookAgain),
  )
  if (refusal) return <Problems refusal={refusal} />
  if (!value) return <p className="text-muted">{t('ui.common.loading')}</p>
  const { base, commands, copies, modified, obstacles } = value
  const hasChosen = modified.every((path) => leftOut.includes(path))
  const held =
    obstacles.length > 0
      ? new Refusal(
          'input',
          obstacles.map((message) => ({ message })),
        )
      : undefined
  return (
    <>
      <Facts>
        <Fact label={t('ui.gate.startsFrom')}>
          <code>{joinFacts(base.branch, shortCommit(base.commit))}</code>
        </Fact>
        <Fact label={t('ui.gate.commands')}>
          {commands.length > 0 ? <CodeList items={commands} /> : t('ui.gate.noCommands')}
        </Fact>
        {copies.length > 0 && (
          <Fact label={t('ui.trial.copies')}>
            <CodeList items={copies} />
          </Fact>
        )}
      </Facts>
      {modified.length > 0 && (
        <Banner status="needs" title={t('board.assign.modifiedTitle')}>
          {t('board.assign.modified', { paths: modified })}
          <Tick checked={hasChosen} onTick={(ticked) => setLeftOut(ticked ? modified : [])}>
            {t('board.assign.goOn')}
          </Tick>
        </Banner>
      )}
      <Problems refusal={held ?? assigning.refusal} />
      <div className="flex items-center justify-end gap-2">
        <p className="mr-auto text-small text-muted">{t('board.assign.hint')}</p>
        {(held || !hasChosen) && <Button onClick={lookAgain}>{t('board.assign.lookAgain')}</Button>}
        <Button
          look="primary"
          disabled={held !== undefined || !hasChosen}
          busy={assigning.busy}
          onClick={() => assigning.start(commands)}
        >
          {t('board.assign.label')}
        </Button>
      </div>
    </>
  )
}
