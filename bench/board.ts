import type { Figure } from './support/figures.ts'

export async function* board(): AsyncIterable<Figure> {}
