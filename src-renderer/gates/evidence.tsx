// What a person needs to see to answer a gate without leaving it.
import type { ReactNode } from 'react'
import type { GateSubject } from '#shared/run/gate.ts'
import { passed, taskById } from '#shared/run/lookup.ts'
import { finalVerdicts } from '#shared/run/progress.ts'
import type { HandIn, Run } from '#shared/run/run.ts'
import { CheckRow } from '../checks/check-row.tsx'
import { FileList } from '../checks/file-list.tsx'
import { FinalVerdicts } from '../checks/final-verdicts.tsx'
import { PathObjection } from '../checks/objection.tsx'
import { Review } from '../checks/review.tsx'
import { CodeList } from '../components/code-list.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import { Output } from '../components/output.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { landedFiles } from '../run/delivery.ts'
import { joinFacts, shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** The gate's own sentence quotes anything shorter in full. */
const LONG_QUOTE = 300

export function Evidence({ run, subject }: { run: Run; subject: GateSubject }): ReactNode {
  const lastHandIn = (task: string): HandIn | undefined => taskById(run, task).attempt?.handIns.at(-1)
  switch (subject.kind) {
    case 'plan':
      return <PlanEvidence run={run} />
    case 'delivery':
      return <DeliveryEvidence run={run} />
    case 'final-check':
      return (
        <div>
          {[subject.check, ...subject.alsoFailed].map((check, index) => (
            <CheckRow key={check.id} check={check} startsOpen={index === 0} />
          ))}
        </div>
      )
    case 'prepare':
      return <CheckRow key={subject.check.id} check={subject.check} startsOpen />
    case 'refusals':
      return <RefusalEvidence handIn={lastHandIn(subject.task)} />
    case 'review': {
      const handIn = lastHandIn(subject.task)
      return handIn && <Review submission={handIn.submission} />
    }
    case 'blocked':
    case 'failed':
    case 'silence':
      return <FullText text={subject.words} />
    case 'question':
      return <FullText text={subject.question} />
    case 'acceptance':
    case 'stopped':
    case 'unstaffed':
      return null
    case 'tool':
    case 'error':
      return <FullText text={subject.detail} />
  }
}

function PlanEvidence({ run }: { run: Run }): ReactNode {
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

function DeliveryEvidence({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const files = landedFiles(run)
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
      {files.length === 0 ? (
        <p>{t('ui.delivery.noFiles')}</p>
      ) : (
        <Disclosure
          summary={
            <>
              {t('ui.checks.files', { count: files.length })} <LineCounts changes={files} />
            </>
          }
        >
          <FileList files={files} />
        </Disclosure>
      )}
      {skipped.length > 0 && <p>{t('ui.delivery.skipped', { tasks: skipped })}</p>}
    </div>
  )
}

function RefusalEvidence({ handIn }: { handIn?: HandIn }): ReactNode {
  const failure = handIn?.checks.findLast((check) => !passed(check))
  return failure ? (
    <CheckRow key={failure.id} check={failure} startsOpen />
  ) : (
    <PathObjection objection={handIn?.objection} />
  )
}

function FullText({ text }: { text: string }): ReactNode {
  const { t } = useText()
  if (text.length < LONG_QUOTE) return null
  return (
    <Disclosure summary={t('ui.gate.fullText')}>
      <Output text={text} className="rounded-md border bg-shade whitespace-pre-wrap" />
    </Disclosure>
  )
}
