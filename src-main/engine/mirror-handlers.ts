// The API's methods for the runs of other teams. Their readers load only when they are needed.
import type { Handlers } from '#shared/api/api.ts'
import type { MirrorOutputs } from '#shared/api/mirrors.ts'
import type { Engine } from './engine.ts'
import type { MirrorDesk } from './mirror-desk.ts'

export function mirrorHandlers(engine: Engine): Pick<Handlers, keyof MirrorOutputs> {
  let opened: Promise<MirrorDesk> | undefined
  const desk = (): Promise<MirrorDesk> =>
    (opened ??= import('./mirror-desk.ts').then(({ MirrorDesk }) => new MirrorDesk(engine)))
  return {
    listMirrors: async () => (await desk()).list(),
    getMirror: async ({ team }) => (await desk()).board(team),
    getMirroredTask: async (input) => (await desk()).task(input),
    planFromMirror: async (input) => (await desk()).plan(input),
    readMirrors: async ({ workspace }) => (await desk()).readOnce(workspace),
  }
}
