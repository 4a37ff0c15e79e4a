import { useEffect, useLayoutEffect } from 'react'
import { useInboxCount } from '../inbox/open-gates.ts'
import { useSnapshotCopy } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'

/** The language, theme, title and badge, which live outside React's root. */
export function useDocumentAttributes(): void {
  const { t, language } = useText()
  const theme = useSnapshotCopy(({ value }) => value?.settings.theme ?? 'system')
  const gates = useInboxCount()
  const title = gates > 0 ? `(${gates}) ${t('ui.app.name')}` : t('ui.app.name')
  useLayoutEffect(() => {
    document.documentElement.lang = language
    document.documentElement.dataset.theme = theme
    document.title = title
  }, [language, theme, title])
  useEffect(() => {
    // Some browsers have no badge, and others refuse it to a page that is not installed. The title has the count too.
    if ('setAppBadge' in navigator) navigator.setAppBadge(gates).catch(() => {})
  }, [gates])
}
