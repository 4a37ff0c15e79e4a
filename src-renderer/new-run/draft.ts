// What has been typed towards a new run. It survives a visit to another screen, and a reload.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

export interface Draft {
  /** Absent until the person has chosen, so that the sidebar's workspace can stand in. */
  repository?: string
  source: 'blank' | 'file' | 'text' | 'run'
  file: string
  text: string
  run: string
}

const EMPTY: Draft = { source: 'blank', file: '', text: '', run: '' }

export const useDraft = create(
  persist(() => EMPTY, { name: 'new-run', storage: createJSONStorage(() => sessionStorage) }),
)

export function editDraft(changes: Partial<Draft>): void {
  useDraft.setState(changes)
}

export function clearDraft(): void {
  useDraft.setState(EMPTY, true)
}
