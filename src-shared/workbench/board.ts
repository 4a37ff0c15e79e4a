export const cardKinds = {}
