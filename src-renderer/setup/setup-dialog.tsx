import type { ReactNode } from 'react'
import { Modal } from '../components/modal.tsx'
import { Problems } from '../components/problems.tsx'
import { lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { useSettingUp } from './setup-command.ts'
import { SetupEditor } from './setup-editor.tsx'
import { useProposal } from './use-proposal.ts'

function close(): void {
  useSettingUp.setState({ workspace: undefined })
}

export function SetupDialog(): ReactNode {
  const { workspace } = useSettingUp()
  return workspace !== undefined && <OpenDialog key={workspace} workspace={workspace} />
}

function OpenDialog({ workspace }: { workspace: string }): ReactNode {
  const { t } = useText()
  const { value: proposal, refusal } = useProposal(workspace)
  if (!proposal && !refusal) return null
  const manifests = proposal?.approved ? [] : (proposal?.manifests ?? [])
  return (
    <Modal title={t('ui.setup.of', { name: lastSegment(workspace) })} onClose={close}>
      {manifests.length > 0 && <p className="text-muted">{t('ui.setup.suggested', { manifests })}</p>}
      <Problems refusal={refusal} />
      {proposal && <SetupEditor workspace={workspace} proposal={proposal} onApproved={close} />}
    </Modal>
  )
}
