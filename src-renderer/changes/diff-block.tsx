import { clsx } from 'clsx'
import { MessageSquarePlus } from 'lucide-react'
import { memo, type ReactNode, useMemo } from 'react'
import { useText } from '../text/use-text.ts'
import type { Token } from './colours.worker.ts'
import { CommentCard } from './comment-card.tsx'
import { type Comment, isOn, startComment } from './comments.ts'
import { type Stress, stressesOf, withStresses } from './emphasis.ts'
import { anchorOf, type Block, type DiffLine } from './patch.ts'
import type { Scope } from './use-changes.ts'
import { useColours } from './use-colours.ts'

export const LINE_HEIGHT = 19

const LONGEST_SHOWN_LINE = 5000
const LOOKS = { added: 'bg-good-soft', removed: 'bg-bad-soft', context: '' }
const STRESS_LOOKS = { added: 'bg-good/18', removed: 'bg-bad/16', context: '' }
const SIGNS = { added: '+', removed: '−', context: '' }
const NUMBER = 'w-[calc(var(--digits)*1ch+0.75rem)] pr-1'

interface DiffBlockProps {
  block: Block
  path: string
  comments: readonly Comment[]
  /** Absent where no comment can be made. */
  scope?: Scope
}

export function DiffBlock({ block, path, comments, scope }: DiffBlockProps): ReactNode {
  const { t } = useText()
  const colours = useColours(block, path)
  const stresses = useMemo(() => stressesOf(block.lines), [block])
  return (
    <>
      {block.skipped > 0 && (
        <p className="bg-shade px-3 py-0.5 font-sans text-small text-muted select-none">
          ⋯ {t('changes.diff.skipped', { count: block.skipped })}
        </p>
      )}
      {block.lines.map((line, index) => (
        <div key={index} data-row={line.kind}>
          <Line
            line={line}
            tokens={colours?.get(line)}
            stresses={stresses.get(line)}
            path={path}
            scope={scope}
            isTabStop={index === 0}
          />
          {comments
            .filter((comment) => isOn(line, comment))
            .map((comment) => (
              <div key={comment.id} className="border-y bg-shade p-2">
                <CommentCard comment={comment} />
              </div>
            ))}
        </div>
      ))}
    </>
  )
}

interface LineProps extends Pick<DiffBlockProps, 'path' | 'scope'> {
  line: DiffLine
  tokens?: Token[]
  stresses?: Stress[]
  isTabStop: boolean
}

const Line = memo(function Line({ line, tokens, stresses = [], path, scope, isTabStop }: LineProps): ReactNode {
  const { t } = useText()
  const anchor = anchorOf(line)
  const cut = line.text.length - LONGEST_SHOWN_LINE
  const shown = tokens && cut <= 0 ? tokens : [{ content: line.text.slice(0, LONGEST_SHOWN_LINE) }]
  return (
    <div className={clsx('group flex outline-active -outline-offset-1 has-focus-visible:outline', LOOKS[line.kind])}>
      <span className="relative flex shrink-0 text-right text-muted select-none">
        <span className={clsx(NUMBER, '@max-md:hidden')}>{line.old}</span>
        <span className={NUMBER}>{line.new ?? <span className="@md:hidden">{line.old}</span>}</span>
        {scope && (
          <button
            type="button"
            data-line
            tabIndex={isTabStop ? 0 : -1}
            aria-label={t(`changes.comment.on.${anchor.side}`, anchor)}
            onClick={() => startComment(scope, path, line)}
            className="absolute inset-0 -right-5 scroll-mt-12 scroll-mb-4 outline-none"
          >
            <span className="absolute top-px right-0.5 hidden rounded-sm bg-active p-0.5 text-on-active group-hover:block group-has-focus-visible:block">
              <MessageSquarePlus aria-hidden className="size-3.25" />
            </span>
          </button>
        )}
      </span>
      <span className="w-5 shrink-0 text-center text-muted select-none">{SIGNS[line.kind]}</span>
      <span className="min-w-0 grow pr-2 wrap-anywhere whitespace-pre-wrap">
        {withStresses(shown, stresses).map(({ content, color, isStressed }, index) => (
          <span key={index} style={{ color }} className={isStressed ? STRESS_LOOKS[line.kind] : undefined}>
            {content}
          </span>
        ))}
        {cut > 0 && <Aside>{t('changes.diff.cut', { count: cut })}</Aside>}
        {line.unterminated && <Aside>{t('changes.diff.unterminated')}</Aside>}
      </span>
    </div>
  )
})

function Aside({ children }: { children: string }): ReactNode {
  return <span className="ml-3 font-sans text-muted italic select-none">{children}</span>
}
