import { dequal } from 'dequal'
import { useState } from 'react'
import type { Refusal } from '#shared/problem.ts'
import type { Settings } from '#shared/settings.ts'
import { call } from '../engine/connection.ts'
import { useSnapshot, useSnapshotCopy } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'

interface ListSetting<List> {
  /** With the edit that is being saved. */
  settings: Settings
  save: (list: List) => void
  refusal?: Refusal
}

/** An edit shows at once, so that the next one builds on it: leaving a field and ticking a box is one click. */
export function useListSetting<Name extends 'modelRules' | 'complexityRoutes'>(
  name: Name,
): ListSetting<Settings[Name]> {
  const saved = useSnapshot(({ settings }) => settings)
  const [unsaved, setUnsaved] = useState<Settings[Name]>()
  const saving = useAction(async (list: Settings[Name]) => {
    setUnsaved(list)
    try {
      await untilShown(await call('saveSettings', { changes: { [name]: list } }))
    } finally {
      setUnsaved((latest) => (latest === list ? undefined : latest))
    }
  })
  return { settings: unsaved ? { ...saved, [name]: unsaved } : saved, save: saving.start, refusal: saving.refusal }
}

/** The snapshot is drawn a moment after the engine answers. Until then it has the old list, which the next edit must not build on. */
async function untilShown(settings: Settings): Promise<void> {
  if (dequal(useSnapshotCopy.getState().value?.settings, settings)) return
  const { promise, resolve } = Promise.withResolvers<unknown>()
  await promise.finally(useSnapshotCopy.subscribe(resolve))
}
