import { clsx } from 'clsx'
import { FileClock, FilePen, FileText, type LucideIcon, Paperclip, Scale } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Translator } from '#shared/i18n/translate.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { CopyButton } from '../components/copy-button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { PostRow } from '../room/post-row.tsx'
import { hasEnded } from '../run/standing.ts'
import { hrefOf, type Panel } from '../state/location.ts'
import { joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { DocumentView } from './document-view.tsx'
import { decisionsOf, type Document, documentsOf } from './shelf.ts'

interface Entry {
  /** In the address. An artifact's name has no slash, so the other entries start with one. */
  key: string
  label: string
  facts: string
  icon: LucideIcon
  isToCome?: boolean
  content: ReactNode
}

export default function ArtifactsTab({
  run,
  panel,
  task: name = '',
}: {
  run: Run
  panel?: Panel
  task?: string
}): ReactNode {
  const text = useText()
  const { t } = text
  const entries = [...documentsOf(run).map((one) => documentEntry(text, run, one)), ...otherEntries(text, run)]
  const shown =
    entries.find(({ key }) => isSameName(key, name)) ?? entries.find(({ isToCome }) => !isToCome) ?? entries[0]
  if (!shown)
    return <EmptyState icon={FileText} title={t('captain.artifacts.none')} hint={t('captain.artifacts.noneHint')} />
  return (
    <div className="flex min-h-0 grow @max-xl:flex-col">
      <nav
        aria-label={t('captain.artifacts.list')}
        className="flex shrink-0 gap-0.5 overflow-auto p-2 @max-xl:border-b @xl:w-52 @xl:flex-col @xl:border-r"
      >
        {entries.map((entry) => (
          <a
            key={entry.key}
            href={hrefOf({ screen: 'run', run: run.id, panel, view: { tab: 'artifacts', task: entry.key } })}
            aria-current={entry === shown}
            className="flex shrink-0 gap-2 rounded-md px-2 py-1.5 hover:bg-hover aria-[current=true]:bg-hover"
          >
            <entry.icon aria-hidden className="mt-0.75 text-muted" />
            <span className="min-w-0 *:block *:truncate">
              <span className={clsx(entry.isToCome ? 'text-muted' : 'font-medium')}>{entry.label}</span>{' '}
              <span className="text-small text-muted">{entry.facts}</span>
            </span>
          </a>
        ))}
      </nav>
      <article
        key={shown.key}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        tabIndex={0}
        aria-label={shown.label}
        className="relative min-h-0 min-w-0 grow overflow-y-auto -outline-offset-2"
      >
        {shown.content}
      </article>
    </div>
  )
}

function documentEntry({ t }: Translator, run: Run, document: Document): Entry {
  const { name, task, written } = document
  const entry = { key: name, label: name, content: <DocumentView run={run.id} {...document} /> }
  if (written) {
    const facts = joinFacts(written.member, written.isDraft && t('captain.artifacts.draft'))
    return { ...entry, facts, icon: written.isDraft ? FilePen : FileText }
  }
  const owner = task.attempt?.member ?? task.member ?? task.role
  const state = t(isFinished(task) || hasEnded(run) ? 'captain.artifacts.never' : 'captain.artifacts.toCome')
  return { ...entry, facts: joinFacts(owner, state), icon: FileClock, isToCome: true }
}

function otherEntries({ t }: Translator, run: Run): Entry[] {
  const decisions = decisionsOf(run)
  // Their copies go when the run ends.
  const files = hasEnded(run) ? [] : (run.charter?.attachments ?? [])
  const log: Entry = {
    key: '/decisions',
    label: t('captain.artifacts.decisions'),
    facts: t('captain.artifacts.decisionCount', { count: decisions.length }),
    icon: Scale,
    content: (
      <ul className="max-w-3xl p-3">
        {decisions.map((post) => (
          <PostRow key={post.id} run={run} post={post} />
        ))}
      </ul>
    ),
  }
  const attached: Entry = {
    key: '/attachments',
    label: t('captain.artifacts.attachments'),
    facts: t('captain.artifacts.fileCount', { count: files.length }),
    icon: Paperclip,
    content: <Attachments files={files} />,
  }
  return [...(decisions.length > 0 ? [log] : []), ...(files.length > 0 ? [attached] : [])]
}

function Attachments({ files }: { files: string[] }): ReactNode {
  const { t } = useText()
  return (
    <div className="max-w-3xl space-y-2 px-6 py-4">
      <p className="text-muted">{t('captain.artifacts.attachmentsHint')}</p>
      <ul className="divide-y">
        {files.map((file) => (
          <li key={file} className="flex items-center gap-2 py-1.5">
            <div className="min-w-0 grow">
              <p className="font-medium">{lastSegment(file)}</p>
              <code className="text-muted wrap-anywhere">{file}</code>
            </div>
            <CopyButton label={t('captain.artifacts.copyPath', { name: lastSegment(file) })} text={file} />
          </li>
        ))}
      </ul>
    </div>
  )
}
