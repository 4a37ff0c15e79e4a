import type { ReactNode } from 'react'
import { chooseRoute } from '#shared/models/choose.ts'
import { routeFault } from '#shared/plan/route.ts'
import { commandFault } from '#shared/workbench/prepare-command.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { asPlanMember, type LastingMember, PERMISSIONS } from '#shared/workbench/teams.ts'
import { EditBar } from '../../components/edit-bar.tsx'
import { Field, LineField, TextField } from '../../components/fields.tsx'
import { Form } from '../../components/form.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { RoutePicker } from '../../models/route-picker.tsx'
import { describeRoute } from '../../models/route-text.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { RoleField } from './role-field.tsx'

export function MemberForm({ member }: { member: Stored<'member'> }): ReactNode {
  const { t, say } = useText()
  const edit = useRecordEdit('member', member)
  const { value, set } = edit
  const fault = commandFault(value.prepare.trim())
  return (
    <Form className="space-y-3" onSubmit={edit.save}>
      <div className="grid gap-3 sm:grid-cols-2">
        <LineField label={t('teams.name')} value={value.name} onText={(name) => set({ name })} />
        <RoleField value={value.role} onText={(role) => set({ role })} />
      </div>
      <LineField
        label={t('teams.member.profile')}
        placeholder={t('teams.member.profileHint')}
        value={value.profile}
        onText={(profile) => set({ profile })}
      />
      <TextField
        label={t('teams.member.instructions')}
        placeholder={t('teams.member.instructionsHint')}
        className="min-h-20!"
        value={value.instructions}
        onText={(instructions) => set({ instructions })}
      />
      <Field label={t('teams.permission.label')} hint={t(`teams.permission.about.${value.permission}`)}>
        <Segmented
          label={t('teams.permission.label')}
          value={value.permission}
          options={PERMISSIONS.map((one) => ({ value: one, label: t(`teams.permission.${one}`) }))}
          onChange={(permission) => set({ permission })}
        />
      </Field>
      <RouteField member={value} onPick={set} />
      <LineField
        label={t('teams.prepare.label')}
        hint={fault ? <Fault text={say(fault)} /> : t('teams.prepare.hint')}
        placeholder="npm run generate"
        spellCheck={false}
        aria-invalid={fault !== undefined}
        className="font-mono text-code"
        value={value.prepare}
        onText={(prepare) => set({ prepare })}
      />
      {/* Lets Enter in a field save. */}
      <input type="submit" hidden />
      <EditBar edit={edit} />
    </Form>
  )
}

function RouteField({
  member,
  onPick,
}: {
  member: LastingMember
  onPick: (route: Partial<LastingMember>) => void
}): ReactNode {
  const text = useText()
  const { t, say } = text
  const [settings, catalogue] = [useSnapshot((all) => all.settings), useSnapshot(({ dsh }) => dsh.catalogue)]
  const efforts = [...new Set(catalogue?.models.flatMap((model) => model.efforts))]
  const { provider, model, effort } = member

  const outcome = (): ReactNode => {
    if (!catalogue) return t('teams.route.unknown')
    const fault = routeFault(member, catalogue)
    if (fault) return <Fault text={say(fault.message)} />
    const { route, reasons } = chooseRoute({ member: asPlanMember(member), settings, catalogue })
    const mayVary = settings.complexityRoutes.length > 0 && !model
    return (
      <output>
        <span className="text-ink">{t('teams.route.resolves', { route: describeRoute(text, route) })}</span>{' '}
        {reasons.map(say).join(' ')} {mayVary && t('teams.route.mayVary')}
      </output>
    )
  }
  return (
    <Field label={t('teams.route.model')} hint={outcome()}>
      <div className="flex gap-2">
        <RoutePicker
          route={{ provider, model, effort }}
          labels={{ model: t('teams.route.model'), effort: t('teams.route.effort') }}
          blank={{ label: t('teams.route.blank'), efforts }}
          onPick={onPick}
        />
      </div>
    </Field>
  )
}

function Fault({ text }: { text: string }): ReactNode {
  return (
    <p className="flex gap-1 text-bad">
      <StatusIcon status="bad" className="mt-px" />
      {text}
    </p>
  )
}
