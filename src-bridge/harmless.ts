/** For what the bridge adds to a user's own sessions: if it fails, they go on without it. */
export function harmless<Args extends unknown[], Result>(
  feature: string,
  action: (...args: Args) => Result | Promise<Result>,
): (...args: Args) => Promise<Result | undefined> {
  return async (...args) => {
    try {
      return await action(...args)
    } catch (error) {
      console.warn(`dsh-control-room: ${feature} failed:`, error)
      return undefined
    }
  }
}
