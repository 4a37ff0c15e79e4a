export function systemLocale(): string {
  return Intl.DateTimeFormat().resolvedOptions().locale
}
