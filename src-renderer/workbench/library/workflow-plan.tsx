import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { openSteps, planOfWorkflow } from '#shared/workbench/workflow.ts'
import type { Entry } from '#shared/workbench/library.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { editNewPlan } from '../../editor/drafts.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { useWorkspaceChoice } from './workspace-choice.tsx'

/** Opens a workflow's steps as a draft in the plan editor. */
export function WorkflowPlan({ entry }: { entry: Entry }): ReactNode {
  const { t } = useText()
  const [workspace, choice] = useWorkspaceChoice(entry.scope.kind === 'workspace' ? entry.scope.id : undefined)
  const making = useAction(async (path: string) => editNewPlan(path, { plan: planOfWorkflow(entry) }))
  const count = openSteps(entry.text).length
  if (count === 0) return <p className="border-t pt-3 text-muted">{t('library.plan.noSteps')}</p>
  return (
    <div className="space-y-2 border-t pt-3">
      <div className="flex flex-wrap items-end gap-3 *:first:grow">
        {choice}
        {workspace && (
          <Button icon={Workflow} busy={making.busy} onClick={() => making.start(workspace)}>
            {t('library.plan.make', { count })}
          </Button>
        )}
      </div>
      <Problems refusal={making.refusal} />
    </div>
  )
}
