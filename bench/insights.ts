import type { Figure } from './support/figures.ts'

export async function* insights(): AsyncIterable<Figure> {}
