// What happened while the person was away. Leaving the window marks the moment, and coming back asks what followed it.
import { create } from 'zustand'
import type { News } from '#shared/api/api.ts'
import { call, onChange } from '../engine/connection.ts'
import { useLocation } from '../state/navigation.ts'

export const useNews = create<{ news?: News; isRead: boolean }>(() => ({ isRead: false }))

let isPresent = document.hasFocus()

/** A failure needs no word: the mark stays where it was, so the news is told the next time. */
const ignore = (): void => {}

export function followNews(): void {
  onChange(({ type }) => type === 'reset' && readNews())
  window.addEventListener('focus', () => {
    isPresent = true
    readNews()
  })
  window.addEventListener('blur', leave)
  // A window that is closed from the background was left when it lost the focus.
  window.addEventListener('pagehide', () => isPresent && leave())
  useLocation.subscribe(({ screen }) => screen === 'inbox' && useNews.setState({ isRead: true }))
}

export function dismissNews(): void {
  useNews.setState({ news: undefined })
  markSeen()
}

function readNews(): void {
  call('getNews', {}).then((news) => {
    const isRead = useLocation.getState().screen === 'inbox'
    useNews.setState({ news: news.runs.length > 0 ? news : undefined, isRead })
  }, ignore)
}

/** News that was never looked at is kept, and grows. */
function leave(): void {
  isPresent = false
  const { news, isRead } = useNews.getState()
  if (!news || isRead) markSeen()
}

function markSeen(): void {
  call('markSeen', { at: Date.now() }).catch(ignore)
}
