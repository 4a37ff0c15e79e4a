import { ListChecks, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { ApiOutput, Change } from '#shared/api/api.ts'
import { Refusal } from '#shared/problem.ts'
import { passed } from '#shared/run/lookup.ts'
import type { Check } from '#shared/run/run.ts'
import { CheckRow } from '../../checks/check-row.tsx'
import { Button } from '../../components/button.tsx'
import { EmptyState, Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { useReread } from '../../state/use-reread.ts'
import { shortCommit } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, hasEvent, PlaceLink, Rows, Unread, When } from './parts.tsx'

interface Rerun {
  busy?: boolean
  checks?: Check[]
  refusal?: Refusal
}

/** By check. A command may take minutes, and the drawer be closed meanwhile. */
const useReruns = create<Record<string, Rerun>>(() => ({}))

async function rerun(run: string, check: string): Promise<void> {
  useReruns.setState({ [check]: { busy: true } })
  const outcome = await call('rerunCheck', { run, check }).then(
    (checks): Rerun => ({ checks }),
    (error: unknown): Rerun => ({ refusal: Refusal.from(error) }),
  )
  useReruns.setState({ [check]: outcome })
}

const read = (): Promise<ApiOutput<'getVerification'>> => call('getVerification', {})
const concerns = (change: Change): boolean => hasEvent(change, 'hand-in.checked', 'run.checked', 'run.baselined')

export function Verification(): ReactNode {
  const { t } = useText()
  const { value, refusal } = useReread(read, concerns)
  if (!value) return <Unread refusal={refusal} />
  const { total, failed, recent } = value
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.verification.total'), total],
          [t('deepDive.verification.passed'), total - failed],
          [t('deepDive.verification.failed'), failed],
        ]}
      />
      {total === 0 ? (
        <EmptyState
          icon={ListChecks}
          title={t('deepDive.verification.empty')}
          hint={t('deepDive.verification.emptyHint')}
        />
      ) : (
        <Section title={t('deepDive.latest', { count: recent.length })}>
          <Rows items={recent} keyOf={({ check }) => check.id}>
            {(row) => <Checked {...row} />}
          </Rows>
        </Section>
      )}
    </>
  )
}

function Checked({ check, isBaseline, ...place }: ApiOutput<'getVerification'>['recent'][number]): ReactNode {
  const { t } = useText()
  const { busy, checks = [], refusal } = useReruns((reruns) => reruns[check.id]) ?? {}
  const last = checks.at(-1)
  const verdict =
    last && (last.purpose === 'prepare' ? 'unprepared' : passed(last) === passed(check) ? 'same' : 'differs')
  return (
    <div className="space-y-1">
      <div className="flex items-center gap-3">
        <PlaceLink place={place} />
        <code title={check.commit} className="text-muted">
          {shortCommit(check.commit)}
        </code>
        {isBaseline && <span className="shrink-0 text-small text-muted">{t('deepDive.verification.baseline')}</span>}
        <When at={check.startedAt} />
        <Button
          look="quiet"
          icon={RotateCw}
          busy={busy}
          className="text-small"
          onClick={() => void rerun(place.run, check.id)}
        >
          {t('deepDive.verification.again')}
        </Button>
      </div>
      <CheckRow check={check} />
      <Problems refusal={refusal} />
      <div aria-live="polite">
        {verdict && (
          <div className="ml-1.5 border-l-2 pl-3">
            <p className="text-small font-medium">{t(`deepDive.verification.${verdict}`)}</p>
            {checks.map((again) => (
              <CheckRow key={again.id} check={again} startsOpen={!passed(again)} />
            ))}
          </div>
        )}
      </div>
    </div>
  )
}
