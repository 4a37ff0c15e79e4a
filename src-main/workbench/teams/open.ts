import type { Handlers } from '#shared/api/api.ts'
import type { TeamOutputs } from '#shared/api/teams.ts'
import { identityOf } from '#shared/workbench/teams.ts'
import type { Engine } from '../../engine/engine.ts'
import { roleNames } from '../../runs/members/roles.ts'
import type { RunDigests } from '../../store/run-digests.ts'
import { guardTeams } from './guards.ts'
import { entriesOf, historyOf } from './history.ts'

export function openTeams({ records, shop }: Engine, digests: RunDigests): Pick<Handlers, keyof TeamOutputs> {
  guardTeams(records)
  const entries = digests.of(entriesOf)
  shop.advisers.push({
    // As it is now, so that a person can mend it and retry.
    preparation(run, { attempt }) {
      const id = identityOf(run, attempt.member)
      const command = id && records.find('member', id)?.prepare
      return command ? [command] : []
    },
  })
  return {
    listRoles: () => roleNames(shop.dataFolder),
    getMemberHistory: ({ member, limit }) => historyOf(records.get('member', member).id, entries().flat(), limit),
  }
}
