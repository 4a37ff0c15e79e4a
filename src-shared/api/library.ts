export const libraryInputs = {}

export type LibraryOutputs = Record<never, never>
