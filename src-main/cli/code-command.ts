import { styleText } from 'node:util'
import { overviewText } from '#shared/code.ts'
import { resolveUserPath } from '../paths.ts'
import { oneLine } from './run-text.ts'
import { plain, type Session } from './session.ts'

export async function code(session: Session, folder: string, query: string): Promise<void> {
  const { engine } = await session.connect()
  const { text } = session
  const workspace = resolveUserPath(folder)
  if (!query.trim()) {
    const overview = await engine.call('getOverview', { workspace })
    return session.print(overview, () => [plain(overviewText(overview, text))])
  }
  const result = await engine.call('searchCode', { workspace, query })
  const { hits, total } = result
  session.print(result, () => [
    ...hits.map((hit) => `${styleText('bold', oneLine(hit.path))}:${hit.line}: ${plain(hit.snippet)}`),
    ...(total === 0 ? [text.t('code.noHits'), text.t('code.noHitsHint')] : []),
    ...(total > hits.length ? [text.t('code.moreHits', { shown: hits.length, total })] : []),
  ])
}
