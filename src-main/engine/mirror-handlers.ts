// The API's methods for the runs of other team plugins. Their readers load only when they are needed.
import type { Handlers } from '#shared/api/api.ts'
import { Refusal } from '#shared/problem.ts'
import type { Engine } from './engine.ts'

export function mirrorHandlers(engine: Engine): Pick<Handlers, 'getMirrors' | 'planFromMirror'> {
  return {
    async getMirrors({ workspace }) {
      const { readMirror } = await import('../mirrors/read-mirror.ts')
      const paths = workspace === undefined ? engine.preferences.workspaces().map(({ path }) => path) : [workspace]
      const mirrors = await Promise.all(
        paths.map(async (path) => ({
          path,
          ...(await readMirror(path).catch((error: unknown) => ({
            runs: [],
            problems: Refusal.from(error).problems.map(({ message }) => message),
          }))),
        })),
      )
      return mirrors.filter(({ runs, problems }) => runs.length + problems.length > 0)
    },

    async planFromMirror({ workspace, folder }) {
      const [{ findRun, readMirror }, { remainingPlan }] = await Promise.all([
        import('../mirrors/read-mirror.ts'),
        import('../mirrors/to-plan.ts'),
      ])
      return remainingPlan(findRun((await readMirror(workspace)).runs, folder), engine.translator()).plan
    },
  }
}
