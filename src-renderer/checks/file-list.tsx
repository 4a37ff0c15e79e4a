import { type ReactNode, useState } from 'react'
import type { ChangedFile } from '#shared/run/run.ts'
import { LineCounts } from '../components/line-counts.tsx'
import { useText } from '../text/use-text.ts'

const FILES_AT_FIRST = 50

export function FileList({ files }: { files: readonly ChangedFile[] }): ReactNode {
  const { t } = useText()
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll ? files : files.slice(0, FILES_AT_FIRST)
  return (
    <ul className="text-small">
      {shown.map((file) => (
        <li key={file.path} className="flex items-baseline justify-between gap-3 py-px">
          <code className="min-w-0">{file.path}</code>
          <LineCounts changes={[file]} />
        </li>
      ))}
      {shown.length < files.length && (
        <li>
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            {t('list.more', { count: files.length - shown.length })}
          </button>
        </li>
      )}
    </ul>
  )
}
