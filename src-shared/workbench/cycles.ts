export const cycleKinds = {}
