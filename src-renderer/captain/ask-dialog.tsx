import { type ReactNode, useEffect } from 'react'
import { type Gate, gateReason } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Modal } from '../components/modal.tsx'
import { Problems } from '../components/problems.tsx'
import { TextBox } from '../components/text-box.tsx'
import { call } from '../engine/connection.ts'
import { invoke } from '../state/commands.ts'
import { useUnsentText } from '../state/unsent-text.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { askCommand, useAsking } from './ask.ts'

/** One draft for a run, wherever it was begun, so that it outlives a gate. */
const useRequest = (run: string): ReturnType<typeof useUnsentText> => useUnsentText(`ask ${run}`)

function caretToEnd(field: HTMLTextAreaElement | null): void {
  field?.setSelectionRange(field.value.length, field.value.length)
}

interface AskDialogProps {
  run: Run
  /** The one that it is asked from. */
  gate?: Gate
  onClose: () => void
}

export function AskDialog({ run, gate, onClose }: AskDialogProps): ReactNode {
  const { t, say } = useText()
  const [request, setRequest] = useRequest(run.id)
  const { start, busy, refusal } = useAction(async () => {
    await call('askCaptain', { run: run.id, text: request.trim(), gate: gate?.id })
    setRequest('')
    onClose()
  })
  const isEmpty = request.trim() === ''
  const send = (): void => {
    if (!isEmpty && !busy) start()
  }
  return (
    <Modal title={t(gate ? 'captain.ask.fromGate' : 'captain.ask.open')} onClose={onClose}>
      <p className="text-muted">{t('captain.ask.hint')}</p>
      <div className="*:min-h-20">
        <TextBox
          label={t('captain.ask.label')}
          placeholder={t('captain.ask.example')}
          value={request}
          readOnly={busy}
          onText={setRequest}
          onEnter={send}
          ref={caretToEnd}
        />
      </div>
      {gate && (
        <p className="text-small text-muted">{t('captain.ask.about', { reason: say(gateReason(run, gate)) })}</p>
      )}
      <Problems refusal={refusal} />
      <Button look="primary" busy={busy} disabled={isEmpty} onClick={send} className="self-end">
        {t('captain.ask.send')}
      </Button>
    </Modal>
  )
}

const stopAsking = (): void => useAsking.setState({ run: undefined })

/** What `askCommand` opens. */
export function RunAskDialog({ run }: { run: Run }): ReactNode {
  const isOpen = useAsking((asking) => asking.run === run.id)
  useEffect(() => stopAsking, [])
  return isOpen && <AskDialog run={run} onClose={stopAsking} />
}

/** Looks like the field that it opens, and shows what is waiting there unsent. */
export function AskButton({ run }: { run: Run }): ReactNode {
  const text = useText()
  const [request] = useRequest(run.id)
  const command = askCommand(text, run)
  if (!command) return null
  return (
    <button
      type="button"
      aria-label={command.label}
      onClick={() => invoke(command)}
      className="ml-auto flex h-7 min-w-7 shrink basis-60 items-center gap-1.5 self-center overflow-hidden rounded-md border border-edge bg-card px-1.5 text-muted hover:bg-hover @max-lg:basis-7"
    >
      <command.icon aria-hidden />
      <span className="truncate @max-lg:hidden">{request.trim() || text.t('captain.ask.field')}</span>
    </button>
  )
}
