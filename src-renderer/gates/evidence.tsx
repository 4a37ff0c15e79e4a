// What a person needs to see to answer a gate without leaving it.
import type { ReactNode } from 'react'
import { passed, taskById } from '#shared/run/lookup.ts'
import type { ChangedFile, Check, HandIn, Run } from '#shared/run/run.ts'
import { ChangesLink } from '../changes/changes-link.tsx'
import { CheckRow } from '../checks/check-row.tsx'
import { FileList } from '../checks/file-list.tsx'
import { BaseFailure, PathObjection } from '../checks/objection.tsx'
import { Result } from '../checks/result.tsx'
import { Review } from '../checks/review.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import { Output } from '../components/output.tsx'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { reassignCommand } from '../task/task-commands.ts'
import { useText } from '../text/use-text.ts'

/** The gate's own sentence quotes anything shorter in full. */
const LONG_QUOTE = 300
const FEW_FILES = 5
/** Control and direction marks, which would make a command read as something else than it runs. */
const UNSEEN_CHARACTERS = /(?![\n\t])[\p{Cc}\p{Cf}]/gu

interface TaskEvidenceProps {
  run: Run
  task: string
}

function lastHandIn({ run, task }: TaskEvidenceProps): HandIn | undefined {
  return taskById(run, task).attempt?.handIns.at(-1)
}

export function FailedChecks({ checks }: { checks: Check[] }): ReactNode {
  return (
    <div>
      {checks.map((check, index) => (
        <CheckRow key={check.id} check={check} startsOpen={index === 0} />
      ))}
    </div>
  )
}

export function AcceptanceEvidence(props: TaskEvidenceProps): ReactNode {
  const { t } = useText()
  const handIn = lastHandIn(props)
  if (!handIn) return null
  const { submission, checks, work } = handIn
  const files = work?.files ?? []
  return (
    <div className="space-y-1.5 rounded-md border bg-card px-2.5 py-2">
      <Result run={props.run.id} handIn={handIn} />
      <Review submission={submission} />
      <div className="text-small">
        {checks.length === 0 && <p className="text-muted">{t('ui.gate.noCommands')}</p>}
        {checks.map((check) => (
          <CheckRow key={check.id} check={check} />
        ))}
        <ChangedFiles
          files={files}
          at={{ screen: 'run', run: props.run.id, panel: { kind: 'task', task: props.task, tab: 'changes' } }}
          startsOpen={files.length <= FEW_FILES}
        />
      </div>
    </div>
  )
}

/** Never cut and never scrolled: the end of a command is as much approved as its start. */
export function ToolEvidence({ call }: { call: string }): ReactNode {
  const { t } = useText()
  return (
    <>
      <pre className="rounded-md border bg-card px-2.5 py-2 wrap-anywhere whitespace-pre-wrap">
        {call.replace(UNSEEN_CHARACTERS, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}
      </pre>
      <p className="text-small text-muted">{t('ui.gate.toolScope')}</p>
    </>
  )
}

export function StaffingOffer({ run, task }: { run: string; task: string }): ReactNode {
  return <CommandButton command={reassignCommand(useText(), run, task)} />
}

export function RefusalEvidence(props: TaskEvidenceProps): ReactNode {
  const handIn = lastHandIn(props)
  const failure = handIn?.checks.findLast((check) => !passed(check))
  return (
    <>
      <BaseFailure objection={handIn?.objection} />
      {failure ? (
        <CheckRow key={failure.id} check={failure} startsOpen />
      ) : (
        <PathObjection objection={handIn?.objection} />
      )}
      <ChangesLink run={props.run.id} task={props.task} />
    </>
  )
}

export function FullText({ text }: { text: string }): ReactNode {
  const { t } = useText()
  if (text.length < LONG_QUOTE) return null
  return (
    <Disclosure summary={t('ui.gate.fullText')}>
      <Output text={text} className="rounded-md border bg-shade whitespace-pre-wrap" />
    </Disclosure>
  )
}

interface ChangedFilesProps {
  files: ChangedFile[]
  /** Where their diff is. */
  at: AppLocation
  startsOpen?: boolean
}

export function ChangedFiles({ files, at, startsOpen }: ChangedFilesProps): ReactNode {
  const { t } = useText()
  if (files.length === 0) return <p>{t('ui.delivery.noFiles')}</p>
  const summary = (
    <>
      {t('ui.checks.files', { count: files.length })} <LineCounts changes={files} />
    </>
  )
  return (
    <div>
      <Disclosure summary={summary} startsOpen={startsOpen}>
        <FileList files={files} />
      </Disclosure>
      <a href={hrefOf(at)} className="link">
        {t('ui.gate.readChanges')}
      </a>
    </div>
  )
}
