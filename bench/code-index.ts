import type { Figure } from './support/figures.ts'

export async function* codeIndex(): AsyncIterable<Figure> {}
