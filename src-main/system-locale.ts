export function systemLocale(): string {
  // Any of Intl's classes can tell. This one loads no data, which saves each command 10 ms.
  return new Intl.PluralRules().resolvedOptions().locale
}
