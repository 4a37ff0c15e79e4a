import { Bot, CornerUpLeft, ListPlus, MessagesSquare, Reply, SquareKanban, User } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import type { RoomPost, Speaker } from '#shared/workbench/rooms.ts'
import { IconButton } from '../../components/button.tsx'
import { Markdown } from '../../components/markdown.tsx'
import { Sentence } from '../../components/sentence.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { PostFrame } from '../../room/post-frame.tsx'
import { hrefOf } from '../../state/location.ts'
import { navigate } from '../../state/navigation.ts'
import { useText } from '../../text/use-text.ts'

const FOLDED_LENGTH = 2000

export interface PostActions {
  show: (seq: number) => void
  reply: (post: RoomPost) => void
  makeTask: (seq: number) => void
  /** Has the person put a post to a member. */
  ask: (member: Speaker, seq: number) => void
}

interface LastingPostProps {
  post: RoomPost
  /** The id of the card that it became. */
  card?: string
  isSought: boolean
  isArchived: boolean
  present: Speaker[]
  actions: PostActions
}

export const LastingPost = memo(function LastingPost(props: LastingPostProps): ReactNode {
  const { post, card, isSought, isArchived, present, actions } = props
  const { t } = useText()
  const { seq, kind, author, replyTo, causes, admissions, run } = post
  const woken = admissions.filter(({ bar }) => !bar)
  const askButton = (label: string, { id }: Speaker, about: number): ReactNode => {
    // Under the name that it has now.
    const member = isArchived ? undefined : present.find((one) => one.id === id)
    return (
      member && (
        <button type="button" className="link ml-1.5" onClick={() => actions.ask(member, about)}>
          {label}
        </button>
      )
    )
  }
  const heading = (
    <>
      <span className="font-semibold">{author?.name ?? t('ui.room.you')}</span>
      {kind !== 'message' && <span className="text-muted">{t(`rooms.post.${kind}`)}</span>}
    </>
  )
  const aside = (
    <>
      {card && (
        <a href={hrefOf({ screen: 'board', path: ['agents', card] })} className="link mr-24 flex items-center gap-1">
          <SquareKanban aria-hidden className="size-3" />
          {t('rooms.post.onBoard')}
        </a>
      )}
      <div className="absolute top-1 right-1 flex opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100">
        {run && (
          <IconButton
            icon={MessagesSquare}
            label={t('rooms.post.conversation')}
            onClick={() => navigate({ screen: 'run', run, panel: { kind: 'task', task: 'reply' } })}
          />
        )}
        {kind === 'message' && !card && (
          <IconButton icon={ListPlus} label={t('rooms.post.makeTask')} onClick={() => actions.makeTask(seq)} />
        )}
        {kind === 'message' && !isArchived && (
          <IconButton icon={Reply} label={t('rooms.post.reply')} onClick={() => actions.reply(post)} />
        )}
      </div>
    </>
  )
  return (
    <PostFrame icon={author ? Bot : User} heading={heading} at={post.at} aside={aside} isMarked={isSought}>
      {replyTo && replyTo.seq !== seq - 1 && (
        <button type="button" className="block max-w-full hover:underline" onClick={() => actions.show(replyTo.seq)}>
          <Quote {...replyTo} />
        </button>
      )}
      {kind === 'message' && <Words post={post} />}
      {causes && author && replyTo && (
        <Remark status={causes[0]?.key.startsWith('rooms.cause') ? 'dropped' : 'bad'}>
          {causes.map((cause, index) => (
            <Sentence key={index} message={cause} />
          ))}
          {askButton(t('rooms.post.askAgain'), author, replyTo.seq)}
        </Remark>
      )}
      {woken[0] && (
        <p className="text-small text-muted">
          {t(`rooms.reason.${woken[0].reason}`, { names: woken.map(({ member }) => member.name) })}
        </p>
      )}
      {admissions.map(
        ({ member, bar }) =>
          bar && (
            <Remark key={member.id} status="dropped">
              {t(`rooms.bar.${bar}`, { name: member.name })}
              {askButton(t('rooms.post.ask', { name: member.name }), member, seq)}
            </Remark>
          ),
      )}
    </PostFrame>
  )
})

export function Quote({ author, excerpt }: { author?: Speaker; excerpt: string }): ReactNode {
  const { t } = useText()
  return (
    <span className="flex min-h-6 min-w-0 items-center gap-1 text-small text-muted">
      <CornerUpLeft aria-hidden className="size-3" />
      <span className="truncate">
        <span className="font-semibold">{author?.name ?? t('ui.room.you')}</span> {excerpt}
      </span>
    </span>
  )
}

function Words({ post: { text, author } }: { post: RoomPost }): ReactNode {
  const { t } = useText()
  const [isWhole, setWhole] = useState(text.length <= FOLDED_LENGTH)
  const shown = isWhole ? text : `${text.slice(0, FOLDED_LENGTH).toWellFormed()}…`
  return (
    <>
      {author ? <Markdown text={shown} /> : <p className="whitespace-pre-wrap">{shown}</p>}
      {!isWhole && (
        <button type="button" className="link text-small" onClick={() => setWhole(true)}>
          {t('rooms.post.showAll')}
        </button>
      )}
    </>
  )
}

function Remark({ status, children }: { status: 'bad' | 'dropped'; children: ReactNode }): ReactNode {
  return (
    <p className="mt-0.5 flex gap-1.5 text-small">
      <StatusIcon status={status} className="mt-0.5" />
      <span className="min-w-0">{children}</span>
    </p>
  )
}
