import { useState } from 'react'
import type { Refusal } from '#shared/problem.ts'
import type { Settings } from '#shared/settings.ts'
import { call } from '../engine/connection.ts'
import { useSnapshot } from '../state/snapshot.ts'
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
  const saving = useAction((list: Settings[Name]) => {
    setUnsaved(list)
    return call('saveSettings', { changes: { [name]: list } }).finally(() =>
      setUnsaved((latest) => (latest === list ? undefined : latest)),
    )
  })
  return { settings: unsaved ? { ...saved, [name]: unsaved } : saved, save: saving.start, refusal: saving.refusal }
}
