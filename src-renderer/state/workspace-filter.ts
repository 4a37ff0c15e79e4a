// Which workspace the sidebar is narrowed to. It is a matter of this window, so the engine never hears of it.
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Workspace } from '#shared/api/api.ts'
import { useSnapshot } from './snapshot.ts'

const useFilter = create(persist<{ path?: string }>(() => ({}), { name: 'workspace' }))

/** Undefined: all of them. */
export function useChosenWorkspace(): Workspace | undefined {
  const chosen = useFilter(({ path }) => path)
  return useSnapshot(({ workspaces }) => workspaces.find(({ path }) => path === chosen))
}

export function chooseWorkspace(path: string | undefined): void {
  useFilter.setState({ path })
}
