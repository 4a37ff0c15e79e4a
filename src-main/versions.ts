/** Numbers are compared as numbers, so 2.9 comes before 2.38. */
export function isAtLeast(version: string, least: string): boolean {
  return version.localeCompare(least, 'en', { numeric: true }) >= 0
}
