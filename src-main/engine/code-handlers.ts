// The API's methods for the code index.
import type { Handlers } from '#shared/api/api.ts'
import type { CodeOutputs } from '#shared/api/code.ts'
import { overviewOf } from '../code/overview.ts'
import { openWorkspace, requireCommit } from '../git/repository.ts'
import { resolveUserPath } from '../paths.ts'
import type { Engine } from './engine.ts'

export function codeHandlers({ shop, stopping }: Engine): Pick<Handlers, keyof CodeOutputs> {
  return {
    async searchCode({ workspace, query }) {
      const { searchCode } = await import('../code/code-thread.ts')
      const repository = await openWorkspace(resolveUserPath(workspace))
      const commit = await requireCommit(repository)
      return searchCode({ dataFolder: shop.dataFolder, repository, commit, query }, stopping)
    },

    async getOverview({ workspace }) {
      const repository = await openWorkspace(resolveUserPath(workspace))
      return overviewOf(repository, await requireCommit(repository))
    },
  }
}
