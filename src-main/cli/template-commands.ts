// The commands that list, print and save templates.
import { styleText } from 'node:util'
import { findRun } from './find-run.ts'
import { oneLine } from './run-text.ts'
import { plain, type Session } from './session.ts'

export interface SaveOptions {
  run?: string
  replace?: boolean
}

export async function list(session: Session): Promise<void> {
  const { engine } = await session.connect()
  const { folder, templates, problems } = await engine.call('listTemplates', {})
  const { t, say } = session.text
  for (const problem of problems) session.complain(problem)
  const lines = templates.flatMap(({ name, about, isBuiltIn, tiers, profiles }) => {
    const options = Object.entries({ tier: tiers, profile: profiles })
      .filter(([, variants]) => variants.length > 0)
      .map(([flag, variants]) => `--${flag} ${variants.map((variant) => variant.name).join('|')}`)
    const heading = styleText('bold', oneLine(name)) + (isBuiltIn ? '' : `  ${styleText('dim', t('templates.yours'))}`)
    return [heading, ...[about ?? [], options].flat().map((line) => `  ${oneLine(line)}`)]
  })
  const document = { folder, templates, problems: problems.map((problem) => say(problem.message)) }
  session.print(document, () => [...lines, '', styleText('dim', oneLine(t('templates.folder', { folder })))])
}

export async function show(session: Session, name: string): Promise<void> {
  const { engine } = await session.connect()
  const template = await engine.call('readTemplate', { name })
  session.print(template, () => [plain(template.text).trimEnd()])
}

export async function save(session: Session, name: string, { run: id, replace }: SaveOptions): Promise<void> {
  // A template holds commands that later runs will offer, so a member may not write one.
  const connection = await session.connectAsPerson()
  const { engine } = connection
  const run = await findRun(connection, id)
  const saved = await engine.call('saveTemplate', { run: run.id, name, replace })
  session.print(saved, () => [oneLine(session.text.t('templates.saved', saved))])
}
