export const libraryKinds = {}
