import { ArrowRight, FilePen, type LucideIcon, MessageSquare, NotebookPen, Scale } from 'lucide-react'
import type { ReactNode } from 'react'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Post, Run } from '#shared/run/run.ts'
import { Disclosure } from '../components/disclosure.tsx'
import { hrefOf } from '../state/location.ts'
import { useText } from '../text/use-text.ts'
import { PostFrame } from './post-frame.tsx'
import { isForPerson } from './posts.ts'
import { Receipt } from './receipt.tsx'

const ICONS: Record<Post['kind'], LucideIcon> = {
  message: MessageSquare,
  note: NotebookPen,
  revision: FilePen,
  decision: Scale,
}

export function PostRow({ run, post }: { run: Run; post: Post }): ReactNode {
  const { t } = useText()
  const { kind, from, to, at } = post
  const words = <p className="whitespace-pre-wrap">{post.text}</p>
  const heading = (
    <>
      {from ? (
        <Party run={run} {...from} />
      ) : (
        <span className="font-semibold">{t(kind === 'revision' ? 'ui.app.shortName' : 'ui.room.you')}</span>
      )}
      {kind === 'note' || kind === 'decision' ? (
        <span className="text-muted">· {t(kind === 'note' ? 'ui.room.note' : 'captain.decision')}</span>
      ) : (
        <>
          <ArrowRight aria-hidden className="size-3 text-muted" />
          <span className="sr-only">{t('ui.room.to')}</span>
          {to ? <Party run={run} {...to} /> : <span className="font-semibold">{t('ui.room.you')}</span>}
        </>
      )}
    </>
  )
  return (
    <li>
      <PostFrame
        icon={ICONS[kind]}
        heading={heading}
        at={at}
        aside={to && <Receipt run={run} post={post} />}
        isMarked={isForPerson(post)}
      >
        {kind === 'revision' ? <Disclosure summary={t('ui.room.revision')}>{words}</Disclosure> : words}
      </PostFrame>
    </li>
  )
}

interface PartyProps {
  run: Run
  task: string
  member?: string
  attempt?: string
}

/** A task, and the member who had it at the time. */
function Party({ run, task: id, member, attempt }: PartyProps): ReactNode {
  const task = run.tasks.find((other) => other.id === id)
  if (!task) return <span className="text-muted">{id}</span>
  const name = member ?? attemptsOf(task).find((other) => other.id === attempt)?.member
  return (
    <a
      href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'task', task: id }, view: { tab: 'room' } })}
      className="max-w-64 truncate hover:underline"
    >
      <span className="font-semibold">{name}</span> <span className="text-muted">{task.title}</span>
    </a>
  )
}
