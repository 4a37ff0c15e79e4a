export const NODE_MAJOR = 24

/** Takes what `node --version` prints. */
export function isFit(version) {
  return Number.parseInt(version.replace(/^v/, ''), 10) >= NODE_MAJOR
}
