// What the engine can find out for a briefing without a model: the project overview, and the run's artifacts.
import fs from 'node:fs/promises'
import path from 'node:path'
import { overviewText } from '#shared/code.ts'
import { createTranslator } from '#shared/i18n/translate.ts'
import { artifactsFor } from '#shared/run/artifacts.ts'
import { plannerOf } from '#shared/run/captain.ts'
import { taskById } from '#shared/run/lookup.ts'
import { overviewOf } from '../../code/overview.ts'
import { suggestSetup } from '../../setup/suggest.ts'
import { roleNames } from '../members/roles.ts'
import type { Evidence } from '../rules/briefing.ts'
import { section } from '../rules/prose.ts'
import type { AttemptStep } from '../step.ts'

export async function surveyForPlanning(step: AttemptStep): Promise<string[]> {
  const { run, task, shop } = step
  const reviewed = task.reviews.map((id) => taskById(run, id)).filter(({ kind }) => kind === 'plan')
  if (!plannerOf(run, task) && reviewed.length === 0) return []
  const { describeAdded, planningSections } = await import('../rules/planning-sections.ts')
  if (reviewed.length > 0)
    return reviewed.map((one) => section(`The tasks that ${one.id} has added`, describeAdded(run, one)))
  const survey = {
    layout: overviewText(await overviewOf(await step.repository(), run.head), createTranslator('en')),
    suggested: suggestSetup((await step.lane()).root).suggested,
    catalogue: await step.withDsh((host) => host.bridge.catalogue()),
    roles: roleNames(shop.dataFolder),
  }
  return planningSections(run, task, survey, shop.settings())
}

/** The copies are outside every member's sandbox. The database holds the originals, so a changed copy misleads nobody for long. */
export function copyArtifacts({ run, task, shop, outputOf }: AttemptStep): Promise<Evidence['artifacts']> {
  return Promise.all(
    artifactsFor(run, task.id).map(async (artifact) => {
      const file = path.join(shop.artifactsFolder, run.id, artifact.id, artifact.name)
      await fs.mkdir(path.dirname(file), { recursive: true })
      const text = outputOf(artifact.id)
      if ((await fs.readFile(file, 'utf8').catch(() => undefined)) !== text) await fs.writeFile(file, text)
      return { ...artifact, file }
    }),
  )
}
