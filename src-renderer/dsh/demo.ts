// Starting the demo can take minutes the first time, so it outlives the screen that asked for it.
import { create } from 'zustand'
import { Refusal } from '#shared/problem.ts'
import { call } from '../engine/connection.ts'
import { navigate, useLocation } from '../state/navigation.ts'
import { chooseWorkspace } from '../state/workspace-filter.ts'

export const useDemoStart = create<{ busy: boolean; refusal?: Refusal }>(() => ({ busy: false }))

export async function startDemo(): Promise<void> {
  if (useDemoStart.getState().busy) return
  useDemoStart.setState({ busy: true }, true)
  try {
    const { id } = await call('startDemo', {})
    chooseWorkspace(undefined)
    // Someone who went elsewhere meanwhile is left there, and finds the run in the Inbox.
    if (useLocation.getState().screen === 'home') navigate({ screen: 'run', run: id })
    useDemoStart.setState({ busy: false }, true)
  } catch (error) {
    useDemoStart.setState({ busy: false, refusal: Refusal.from(error) }, true)
  }
}
