// An entry that is not in the library yet. It outlives its form and a reload.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Proposed } from '#shared/workbench/library.ts'

const useEntries = create<Record<string, Proposed | undefined>>()(
  persist(() => ({}), { name: 'unsaved-entries', storage: createJSONStorage(() => sessionStorage) }),
)

export function useUnsavedEntry(key: string): [Proposed | undefined, (entry: Proposed | undefined) => void] {
  return [useEntries((entries) => entries[key]), (entry) => void useEntries.setState({ [key]: entry })]
}
