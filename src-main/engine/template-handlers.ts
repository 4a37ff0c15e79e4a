// The API's methods for templates.
import type { ApiInput, Handlers } from '#shared/api/api.ts'
import type { TemplateOutputs } from '#shared/api/templates.ts'
import { findWorkspace, type Repository } from '../git/repository.ts'
import { resolveUserPath } from '../paths.ts'
import type { Filled } from '../templates/fill.ts'
import { measureCode } from '../templates/measure.ts'
import type { TemplateShelf } from '../templates/shelf.ts'
import type { Engine } from './engine.ts'

// It brings a YAML parser, which most commands never need.
async function shelfOf(engine: Engine): Promise<TemplateShelf> {
  const { TemplateShelf } = await import('../templates/shelf.ts')
  return new TemplateShelf(engine.shop.dataFolder, engine.translator().language)
}

export async function applyTemplate(
  engine: Engine,
  request: ApiInput<'previewTemplate'>,
  repository: Repository | undefined,
): Promise<Filled> {
  const { preferences } = engine
  const template = await (await shelfOf(engine)).open(request.template)
  const { fill } = await import('../templates/fill.ts')
  return fill(template, request, {
    settings: preferences.settings,
    say: engine.translator().say,
    setup: repository && preferences.setupOf(repository.root),
    size: repository && template.tiers.length > 0 ? await measureCode(repository) : undefined,
  })
}

export function templateHandlers(engine: Engine): Pick<Handlers, keyof TemplateOutputs> {
  return {
    listTemplates: async () => (await shelfOf(engine)).list(),
    readTemplate: async ({ name }) => (await shelfOf(engine)).read(name),
    async saveTemplate({ run, name, replace }) {
      const { templateFrom } = await import('../templates/from-run.ts')
      return (await shelfOf(engine)).save(name, templateFrom(engine.shop.book.get(run)), replace)
    },

    async previewTemplate(request) {
      // The path may be half typed. Staging says what is wrong with it.
      const repository = request.workspace
        ? await findWorkspace(resolveUserPath(request.workspace)).catch(() => undefined)
        : undefined
      const { plan, advice, hasBlanks, isAlwaysDocuments } = await applyTemplate(engine, request, repository)
      return {
        advice,
        members: plan.members.map(({ name }) => name),
        tasks: plan.tasks.map(({ title }) => title),
        isAlwaysDocuments,
        hasBlanks,
      }
    },
  }
}
