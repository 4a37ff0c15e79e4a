import type { Figure } from './support/figures.ts'

export async function* conversation(): AsyncIterable<Figure> {}
