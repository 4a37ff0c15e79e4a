// Finds and reads every run that other team plugins left in a workspace.
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import type { Mirror, MirroredRun } from '#shared/mirror.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { foldName } from '#shared/text.ts'
import { withContradictions } from './contradictions.ts'
import { readExpertRun } from './expert-team.ts'
import { type Follower, StateFolder } from './state-folder.ts'
import { readTeam } from './teams.ts'

const ARCHIVE = 'archive'
const TEAM_PLUGINS = ['teams-x', 'agent-teams'] as const
const EXPERT_HOME = 'team'

/** Throws a `Refusal` only if the workspace itself cannot be listed. */
export async function readMirror(workspace: string, follower?: Follower): Promise<Mirror> {
  for (const home of [...TEAM_PLUGINS.map((source) => `.${source}`), EXPERT_HOME])
    follower?.follow(path.join(workspace, home))
  const root = await StateFolder.ofWorkspace(workspace, follower).catch((error: NodeJS.ErrnoException) => {
    const key = error.code === 'ENOENT' || error.code === 'ENOTDIR' ? 'repository.noFolder' : 'problem.noFolder'
    throw new Refusal('input', message(key, { path: workspace, detail: errorText(error) }))
  })
  const runs: MirroredRun[] = []
  async function readEach(
    parent: StateFolder | undefined,
    read: (folder: StateFolder) => Promise<MirroredRun | undefined>,
  ): Promise<void> {
    for (const folder of (await parent?.subfolders()) ?? []) {
      try {
        const run = await read(folder)
        if (run) runs.push(withContradictions(run))
      } catch (error) {
        // Whatever is wrong with one run, the others are shown.
        root.problems.push(message('mirror.file.unreadable', { file: folder.path, detail: errorText(error) }))
      }
    }
  }

  for (const source of TEAM_PLUGINS) {
    const home = await root.folder(`.${source}`)
    await readEach(home, (folder) => readTeam(folder, source, false))
    await readEach(await home?.folder(ARCHIVE), (folder) => readTeam(folder, source, true))
  }
  await readEach(await root.folder(EXPERT_HOME), readExpertRun)
  return { runs, problems: root.problems }
}

/** By its folder or its id. Where an id is both live and archived, it means the live run. */
export function findRun(runs: MirroredRun[], typed: string): MirroredRun {
  const wanted = foldName(
    typed
      .trim()
      .replaceAll('\\', '/')
      .replace(/^\.\/|\/$/g, ''),
  )
  const alike = runs.filter(
    (run) => foldName(run.id) === wanted || foldName(run.folder.split('/').at(-1) ?? '') === wanted,
  )
  const [run, ...others] =
    [runs.filter((one) => foldName(one.folder) === wanted), alike.filter((one) => !one.archived), alike].find(
      (matches) => matches.length > 0,
    ) ?? []
  if (!run) {
    const key = runs.length > 0 ? 'mirror.plan.unknownRun' : 'mirror.plan.noRuns'
    throw new Refusal('input', message(key, { run: typed, runs: runs.map((one) => one.id) }))
  }
  if (others.length === 0) return run
  const folders = [run, ...others].map((one) => one.folder)
  throw new Refusal('input', message('mirror.plan.ambiguous', { run: typed, folders }))
}
