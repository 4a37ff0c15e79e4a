// Unsaved edits of one record. They outlive the form and a reload, and a clash keeps both versions until the person chooses.
import { dequal } from 'dequal'
import { useState } from 'react'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Refusal } from '#shared/problem.ts'
import type { Fields, NewFields, RecordKind, Stored } from '#shared/workbench/records.ts'
import { updateRecord } from './records.ts'
import { useAction } from './use-action.ts'

type Loose = Record<string, unknown>

interface Unsaved {
  /** Null stands for a cleared field. */
  changes: Loose
  /** What each changed field held when its edit began. */
  base: Loose
}

const useUnsaved = create<Record<string, Unsaved | undefined>>()(
  persist(() => ({}), { name: 'unsaved-records', storage: createJSONStorage(() => sessionStorage) }),
)

export interface RecordEdit<Kind extends RecordKind> {
  /** The record with the edits on it. */
  value: Stored<Kind>
  set: (changes: Partial<Fields<Kind>>) => void
  isDirty: boolean
  /** Does nothing while there are `clashes`. */
  save: () => void
  revert: () => void
  busy: boolean
  refusal?: Refusal
  /** The edited fields that have been changed elsewhere meanwhile, with what they now hold. */
  clashes: { field: string; theirs: unknown }[]
  settle: (keep: 'mine' | 'theirs') => void
}

export function useRecordEdit<Kind extends RecordKind>(kind: Kind, given: Stored<Kind>): RecordEdit<Kind> {
  // The caller's copy may hear of a save a moment after the save returns.
  const [lastSaved, setLastSaved] = useState(given)
  const record = lastSaved.id === given.id && lastSaved.revision > given.revision ? lastSaved : given
  const key = `${kind} ${record.id}`
  const { changes = {}, base = {} } = useUnsaved((all) => all[key]) ?? {}
  const saved = (field: string): unknown => (record as Loose)[field] ?? null
  const alter = (change: (unsaved: Unsaved) => Unsaved): void =>
    void useUnsaved.setState((all) => ({ [key]: change(all[key] ?? { changes: {}, base: {} }) }))

  const edited = Object.keys(changes).filter((field) => !dequal(changes[field], saved(field)))
  const saving = useAction(async (sent: Loose) => {
    const stored = await updateRecord(kind, record, sent as Partial<NewFields<Kind>>)
    setLastSaved(stored)
    // What was typed while it was being saved stays, as an edit of the saved value.
    alter((now) => ({
      changes: only(now.changes, (field) => !(field in sent) || !dequal(now.changes[field], sent[field])),
      base: { ...now.base, ...mapped(sent, (field) => (stored as Loose)[field] ?? null) },
    }))
  })
  const clashing = saving.busy ? [] : edited.filter((field) => !dequal(base[field], saved(field)))

  return {
    value: { ...record, ...mapped(changes, (field) => changes[field] ?? undefined) },
    set: (fields: Loose) =>
      alter((now) => ({
        changes: { ...now.changes, ...mapped(fields, (field) => fields[field] ?? null) },
        base: {
          ...now.base,
          ...mapped(
            only(fields, (field) => !edited.includes(field)),
            saved,
          ),
        },
      })),
    isDirty: edited.length > 0,
    save: () =>
      edited.length > 0 && clashing.length === 0 && !saving.busy
        ? saving.start(only(changes, (field) => edited.includes(field)))
        : undefined,
    revert() {
      saving.dismiss()
      useUnsaved.setState({ [key]: undefined })
    },
    busy: saving.busy,
    refusal: clashing.length > 0 ? undefined : saving.refusal,
    clashes: clashing.map((field) => ({ field, theirs: saved(field) })),
    settle(keep) {
      saving.dismiss()
      alter((now) => ({
        changes: only(now.changes, (field) => keep === 'mine' || !clashing.includes(field)),
        base: mapped(now.base, saved),
      }))
    },
  }
}

const only = (fields: Loose, keeps: (field: string) => boolean): Loose =>
  Object.fromEntries(Object.entries(fields).filter(([field]) => keeps(field)))
const mapped = (fields: Loose, valueOf: (field: string) => unknown): Loose =>
  Object.fromEntries(Object.keys(fields).map((field) => [field, valueOf(field)]))
