import { create } from 'zustand'

export const useCodeSearch = create<{ isOpen: boolean; workspace?: string }>(() => ({ isOpen: false }))

/** With no workspace, that of the open run, or else the one that the sidebar shows. */
export function openCodeSearch(workspace?: string): void {
  useCodeSearch.setState({ isOpen: true, workspace })
}

export function closeCodeSearch(): void {
  useCodeSearch.setState({ isOpen: false })
}
