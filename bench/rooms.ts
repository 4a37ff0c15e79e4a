import type { Figure } from './support/figures.ts'

export async function* rooms(): AsyncIterable<Figure> {}
