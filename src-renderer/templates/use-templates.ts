// The templates, and what the chosen one would stage.
import { useEffect, useMemo, useState } from 'react'
import type { TemplateList, TemplatePreview } from '#shared/templates.ts'
import { call } from '../engine/connection.ts'
import { useDraft } from '../new-run/draft.ts'
import type { Copy } from '../state/replica.ts'
import { useReplica } from '../state/use-replica.ts'

const TYPING_PAUSE_MS = 250

/** Read again when the window comes back to the front, since templates are edited in another program. */
export function useTemplates(): Copy<TemplateList> {
  const [query, setQuery] = useState(newListQuery)
  useEffect(() => {
    const readAgain = (): void => setQuery(newListQuery())
    addEventListener('focus', readAgain)
    return () => removeEventListener('focus', readAgain)
  }, [])
  return useReplica(query)
}

function newListQuery(): { read: () => Promise<TemplateList> } {
  return { read: () => call('listTemplates', {}) }
}

export function usePreview(template: string, repository: string): Copy<TemplatePreview> {
  const { goal: typed, tier, profile, artifactsOnly } = useDraft()
  const [goal, workspace] = [useSettled(typed), useSettled(repository.trim())]
  return useReplica(
    useMemo(
      () => ({ read: () => call('previewTemplate', { template, workspace, goal, tier, profile, artifactsOnly }) }),
      [template, workspace, goal, tier, profile, artifactsOnly],
    ),
  )
}

function useSettled(text: string): string {
  const [settled, settle] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => settle(text), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return settled
}
