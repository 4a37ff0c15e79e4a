// What has been typed towards a new run. It survives a visit to another screen, and a reload.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Tier } from '#shared/run/charter.ts'
import { useAttachments } from './attachments.ts'

export interface Draft {
  /** Absent until the person has chosen, so that the sidebar's workspace can stand in. */
  repository?: string
  source: 'goal' | 'blank' | 'file' | 'text' | 'run'
  goal: string
  /** A lasting team's id. */
  team?: string
  template?: string
  /** Absent: the suggested one. */
  tier?: Tier
  profile?: string
  /** Absent: the setting. */
  artifactsOnly?: boolean
  file: string
  text: string
  run: string
}

const EMPTY: Draft = { source: 'goal', goal: '', file: '', text: '', run: '' }

export const useDraft = create(
  persist(() => EMPTY, { name: 'new-run', storage: createJSONStorage(() => sessionStorage) }),
)

export function editDraft(changes: Partial<Draft>): void {
  useDraft.setState(changes)
}

/** A tier and a profile belong to the template that they were chosen for. */
export function chooseTemplate(template: string | undefined): void {
  editDraft({ source: 'goal', template, tier: undefined, profile: undefined })
}

export function clearDraft(): void {
  useDraft.setState(EMPTY, true)
  useAttachments.setState({ files: [] })
}
