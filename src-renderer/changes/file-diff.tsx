import { type CSSProperties, type ReactNode, useMemo } from 'react'
import type { FileChange } from '#shared/changes.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { Toggle } from '../components/disclosure.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import { Problems } from '../components/problems.tsx'
import { formatBytes } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { CommentCard } from './comment-card.tsx'
import { isOn, useComments } from './comments.ts'
import { DiffBlock, LINE_HEIGHT } from './diff-block.tsx'
import { FileIcon } from './file-icon.tsx'
import { NearView } from './near-view.tsx'
import type { Block } from './patch.ts'
import { type Diff, type Range, useDiff } from './use-changes.ts'

const HEADER_HEIGHT = 33
const MOST_ESTIMATED_LINES = 60

export function estimateHeight({ added, removed }: FileChange): number {
  return HEADER_HEIGHT + LINE_HEIGHT * Math.min(Math.max(added + removed, 2), MOST_ESTIMATED_LINES)
}

interface BodyProps {
  file: FileChange
  range: Range
  canComment: boolean
}

export function FileDiff({ open, onToggle, ...body }: BodyProps & { open: boolean; onToggle: () => void }): ReactNode {
  const { file } = body
  return (
    <article aria-label={file.path} className="border-b">
      <Toggle open={open} onToggle={onToggle} className="sticky top-0 z-10 rounded-none! bg-shade px-3 py-1.5">
        <FileIcon status={file.status} />
        <code className="min-w-0 grow font-semibold wrap-anywhere">
          {file.oldPath !== undefined && <span className="font-normal text-muted">{file.oldPath} → </span>}
          {file.path}
        </code>
        <span className="text-small/5">{file.added + file.removed > 0 && <LineCounts changes={[file]} />}</span>
      </Toggle>
      {open && <Body {...body} />}
    </article>
  )
}

function Body({ file, range, canComment }: BodyProps): ReactNode {
  const text = useText()
  const { value: diff, refusal } = useDiff(file, range)
  if (refusal) return <Problems refusal={refusal} />
  if (!diff) return <div aria-busy style={{ height: estimateHeight(file) - HEADER_HEIGHT }} />
  if (diff.kind === 'text' && diff.blocks.length > 0)
    return <Lines {...{ file, range, canComment }} blocks={diff.blocks} />
  return (
    <div className="space-y-1 border-t px-3 py-2 text-muted">
      <p>{whyNoLines(text, file, diff)}</p>
      {diff.kind === 'too-large' && (
        <code className="block text-ink select-all">
          git diff {range.from.slice(0, 12)} {range.to.slice(0, 12)}
        </code>
      )}
    </div>
  )
}

function Lines({ file: { path }, range, canComment, blocks }: BodyProps & { blocks: Block[] }): ReactNode {
  const { t } = useText()
  const pending = useComments(range, path)
  const comments = canComment ? pending : []
  const lines = useMemo(() => blocks.flatMap((block) => block.lines), [blocks])
  const adrift = comments.filter((comment) => !lines.some((line) => isOn(line, comment)))
  const digits = String(Math.max(lines.at(-1)?.old ?? 0, lines.at(-1)?.new ?? 0, 100)).length
  const style = { '--digits': digits, lineHeight: `${LINE_HEIGHT}px`, tabSize: 4 } as CSSProperties
  return (
    <div className="border-t font-mono text-code" style={style}>
      {adrift.map((comment) => (
        <div key={comment.id} className="border-b bg-shade p-2">
          <CommentCard comment={comment}>
            <p className="px-1 text-small text-muted">
              {t('changes.comment.adrift', { line: comment.line })} <code>{comment.quote}</code>
            </p>
          </CommentCard>
        </div>
      ))}
      {blocks.map((block, index) => (
        <NearView key={index} estimate={block.lines.length * LINE_HEIGHT} startsNear={index === 0}>
          <DiffBlock block={block} path={path} comments={comments} scope={canComment ? range : undefined} />
        </NearView>
      ))}
    </div>
  )
}

function whyNoLines({ t }: Translator, { status }: FileChange, diff: Diff): string {
  if (diff.kind === 'text') return t(`changes.diff.noLines.${status}`)
  const sizes = [diff.oldSize, diff.newSize].flatMap((bytes) => (bytes === undefined ? [] : formatBytes(bytes)))
  return t(`changes.diff.${diff.kind}`, { size: sizes.join(' → ') })
}
