// What a person needs to see to answer a gate without leaving it.
import type { ReactNode } from 'react'
import { passed, taskById } from '#shared/run/lookup.ts'
import { finalVerdicts } from '#shared/run/progress.ts'
import type { ChangedFile, Check, HandIn, Run } from '#shared/run/run.ts'
import { ChangesLink } from '../changes/changes-link.tsx'
import { useChanges } from '../changes/use-changes.ts'
import { CheckRow } from '../checks/check-row.tsx'
import { FileList } from '../checks/file-list.tsx'
import { FinalVerdicts } from '../checks/final-verdicts.tsx'
import { PathObjection } from '../checks/objection.tsx'
import { Result } from '../checks/result.tsx'
import { Review } from '../checks/review.tsx'
import { CodeList } from '../components/code-list.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import { Output } from '../components/output.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { reassignCommand } from '../task/task-commands.ts'
import { joinFacts, shortCommit } from '../text/format.ts'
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

export function PlanEvidence({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const commands = [...run.prepare, ...run.tasks.flatMap((task) => task.verify)]
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 text-small">
      <dt className="text-muted">{t('ui.gate.startsFrom')}</dt>
      <dd>
        <code>{joinFacts(run.base.branch, shortCommit(run.base.commit))}</code>
      </dd>
      <dt className="text-muted">{t('ui.gate.commands')}</dt>
      <dd>{commands.length > 0 ? <CodeList items={commands} /> : t('ui.gate.noCommands')}</dd>
    </dl>
  )
}

export function DeliveryEvidence({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const files = useChanges({ run: run.id }).value?.files
  const verdicts = finalVerdicts(run)
  const passes = verdicts.filter(({ pass }) => pass).length
  const waived = verdicts.length - passes
  const skipped = run.tasks.filter(({ state }) => state === 'cancelled').map(({ title }) => title)

  return (
    <div className="text-small">
      {verdicts.length === 0 ? (
        <p>{t('ui.delivery.noChecks')}</p>
      ) : (
        <Disclosure
          startsOpen={waived > 0}
          summary={
            <>
              <StatusIcon status={waived > 0 ? 'dropped' : 'good'} />
              {joinFacts(
                t('ui.delivery.passes', { count: verdicts.length, passes, commit: shortCommit(run.head) }),
                waived > 0 && t('ui.delivery.waivers', { count: waived }),
              )}
            </>
          }
        >
          <FinalVerdicts run={run} />
        </Disclosure>
      )}
      {files && <ChangedFiles files={files} at={{ screen: 'run', run: run.id, view: { tab: 'changes' } }} />}
      {skipped.length > 0 && <p>{t('ui.delivery.skipped', { tasks: skipped })}</p>}
    </div>
  )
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

function ChangedFiles({ files, at, startsOpen }: ChangedFilesProps): ReactNode {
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
