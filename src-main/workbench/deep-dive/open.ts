import pLimit from 'p-limit'
import type { Handlers } from '#shared/api/api.ts'
import type { DeepDiveOutputs } from '#shared/api/deep-dive.ts'
import type { Engine } from '../../engine/engine.ts'
import { refreshBackup } from '../../store/backup.ts'
import { healthOf, pageOf } from '../../store/browse.ts'
import type { RunDigests } from '../../store/run-digests.ts'
import { historyOf, registryOf, routingOf, verificationOf } from './history.ts'

type Upkeep = typeof import('./upkeep.ts')

export function openDeepDive(engine: Engine, digests: RunDigests): Pick<Handlers, keyof DeepDiveOutputs> {
  const { database, records, shop, storage } = engine
  engine.on('change', ({ type }) => {
    if (type === 'record' || type === 'room') storage.noteChange()
  })

  const histories = digests.of(historyOf)
  const oneAtATime = pLimit(1)
  const withUpkeep = <Result>(work: (upkeep: Upkeep) => Result | Promise<Result>): Promise<Result> =>
    oneAtATime(async () => work(await import('./upkeep.ts')))

  return {
    getRegistry: () => registryOf(histories(), records.all('member'), shop.book.unsettled()),
    getRouting: () => routingOf(histories()),
    listSubscriptions: () =>
      records.all('subscription').map((one) => ({
        ...one,
        cardTitle: records.find('card', one.card)?.title ?? one.card,
        roomName: records.find('room', one.room)?.name ?? one.room,
      })),
    getVerification: () => verificationOf(histories()),
    rerunCheck: async ({ run, check }) => (await import('./rerun.ts')).rerunCheck(engine, run, check),
    getStorage: () => healthOf(database),
    browseTable: ({ table, page }) => pageOf(database, table, page),
    backUpNow() {
      refreshBackup(database, shop.dataFolder)
      return healthOf(database)
    },
    auditStorage: () => withUpkeep(({ audit }) => audit(engine)),
    rebuildStorage: () => withUpkeep(({ rebuild }) => rebuild(engine)),
    exportData: ({ to }) => withUpkeep(({ exportTo }) => exportTo(engine, to)),
    uploadExport: (part) => withUpkeep(({ upload }) => upload(engine, part)),
    importData: (source) => withUpkeep(({ importFrom }) => importFrom(engine, source)),
  }
}
