import { styleText } from 'node:util'
import type { SearchHit } from '#shared/sessions.ts'
import { plain, type Session } from './session.ts'

export async function search(session: Session, text: string, { prose }: { prose?: boolean }): Promise<void> {
  const { engine } = await session.connect()
  const result = await engine.call('searchSessions', { text, proseOnly: prose, waits: true })
  const { t, language } = session.text
  const { hits, hasMore, faulty } = result
  const heading = ({ title, session: id, at }: SearchHit): string =>
    `${styleText('bold', plain(title) || t('sessions.untitled'))}  ${styleText('dim', `${plain(id)} · ${new Date(at).toLocaleString(language)}`)}`

  session.print(result, () => [
    ...[...Map.groupBy(hits, (hit) => hit.session).values()].flatMap((group) => [
      ...group.slice(0, 1).map(heading),
      ...group.map((hit) => `  ${styleText('dim', t(`sessions.kind.${hit.kind}`))}  ${marked(hit)}`),
    ]),
    ...(hits.length === 0 ? [t('sessions.noHits')] : []),
    ...(hasMore ? [t('sessions.moreHits')] : []),
  ])
  if (faulty > 0) session.tell(t('sessions.faulty', { count: faulty }))
}

function marked({ snippet, match: [start, end] }: SearchHit): string {
  return (
    plain(snippet.slice(0, start)) + styleText('yellow', plain(snippet.slice(start, end))) + plain(snippet.slice(end))
  )
}
