import { type ReactNode, useState } from 'react'
import { ChoiceField } from '../../components/fields.tsx'
import { useSnapshot } from '../../state/snapshot.ts'
import { useChosenWorkspace } from '../../state/workspace-filter.ts'
import { useText } from '../../text/use-text.ts'

/** A workspace's path, and the control that chooses it. With no workspace yet, that says how to get one. */
export function useWorkspaceChoice(preferred?: string): [string | undefined, ReactNode] {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const inSidebar = useChosenWorkspace()?.path
  const [picked, pick] = useState<string>()
  const chosen = [picked, preferred, inSidebar, workspaces[0]?.path].find((one) =>
    workspaces.some(({ path }) => path === one),
  )
  const options = workspaces.map(({ path, name }) => [path, name] as const)
  const control = chosen ? (
    <ChoiceField label={t('library.workspace')} value={chosen} options={options} onChange={pick} />
  ) : (
    <p className="text-muted">{t('library.needsWorkspace')}</p>
  )
  return [chosen, control]
}
