// What can be open in the library, besides an entry.
import { navigate } from '../../state/navigation.ts'

export const NEW = 'new'
export const PREVIEW = 'preview'

export function openInLibrary(open?: string, options?: { replace: boolean }): void {
  navigate({ screen: 'library', path: open ? [open] : [] }, options)
}
