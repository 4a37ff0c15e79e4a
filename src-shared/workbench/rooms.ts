export const roomKinds = {}
