const MOST_CRASHES_A_MINUTE = 3

/** Returns a function that notes a crash, and says whether starting again is still worth it. */
export function countCrashes(): () => boolean {
  let times: number[] = []
  return () => {
    const now = performance.now()
    times = [...times.filter((time) => now - time < 60_000), now]
    return times.length < MOST_CRASHES_A_MINUTE
  }
}
