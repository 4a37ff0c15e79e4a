import fs from 'node:fs'
import { styleText } from 'node:util'
import { daysAgo, type SearchHit, type SearchScope, type WorkHit } from '#shared/sessions.ts'
import { resolveUserPath } from '../paths.ts'
import { plain, type Session } from './session.ts'

export interface SearchOptions {
  in?: SearchScope
  folder?: string
  days?: number
}

export async function search(
  session: Session,
  text: string,
  { in: scope, folder, days }: SearchOptions,
): Promise<void> {
  const { engine } = await session.connect()
  const filters = { scope, folder: folder && realFolder(resolveUserPath(folder)), since: days && daysAgo(days) }
  const { folders: _, ...result } = await engine.call('searchSessions', { text, ...filters, waits: true })
  const { t, language } = session.text
  const { hits, work, hasMore, faulty } = result
  const heading = ({ title, at }: SearchHit | WorkHit, place: string): string =>
    `${styleText('bold', plain(title) || t('sessions.untitled'))}  ${styleText('dim', `${plain(place)} · ${new Date(at).toLocaleString(language)}`)}`
  const line = (hit: SearchHit | WorkHit): string =>
    `  ${styleText('dim', t(`sessions.kind.${hit.kind}`))}  ${marked(hit)}`

  session.print(result, () => [
    ...work.flatMap((hit) => [heading(hit, `${hit.run} · ${hit.task}`), line(hit)]),
    ...[...Map.groupBy(hits, (hit) => hit.session)].flatMap(([id, group]) => [
      ...group.slice(0, 1).map((hit) => heading(hit, id)),
      ...group.map(line),
    ]),
    ...(hits.length + work.length === 0 ? [t('sessions.noHits')] : []),
    ...(hasMore ? [t('sessions.moreHits')] : []),
  ])
  if (faulty > 0) session.tell(t('sessions.faulty', { count: faulty }))
}

/** A folder that has been deleted still has its sessions. */
const realFolder = (folder: string): string => (fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder)

function marked({ snippet, match: [start, end] }: SearchHit | WorkHit): string {
  return (
    plain(snippet.slice(0, start)) + styleText('yellow', plain(snippet.slice(start, end))) + plain(snippet.slice(end))
  )
}
