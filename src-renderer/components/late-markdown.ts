import { onDemand } from './on-demand.tsx'

/** For what a run's first screen may show, which must not wait for the parser. It is empty until that has loaded. */
export const LateMarkdown = onDemand(async () => ({ default: (await import('./markdown.tsx')).Markdown }))
