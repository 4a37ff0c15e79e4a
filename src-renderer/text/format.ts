import type { Translator } from '#shared/i18n/translate.ts'
import type { Activity } from '#shared/run/run.ts'
import { dateFormatFor, numberFormatFor } from './intl.ts'

/** Token counts read as `12k` in Chinese too, as they do on every provider's bill. */
export function formatCount(count: number): string {
  return numberFormatFor('en', 'compact').format(count).replace('K', 'k')
}

/** With no sign: the currency is that of the prices, which only the person knows. */
export function formatMoney(amount: number): string {
  return numberFormatFor('en', amount > 0 && amount < 0.01 ? 'smallMoney' : 'money').format(amount)
}

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB']

export function formatBytes(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3))
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${BYTE_UNITS[power]}`
}

export function formatDuration({ t }: Translator, ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000))
  const minutes = Math.floor(seconds / 60)
  if (minutes === 0) return t('ui.time.seconds', { seconds })
  if (minutes < 60) return t('ui.time.minutes', { minutes })
  return t('ui.time.hours', { hours: Math.floor(minutes / 60), minutes: minutes % 60 })
}

/** With tenths of a second, since many checks take less than one. */
export function formatCheckTime(text: Translator, ms: number): string {
  return ms < 10_000 ? text.t('ui.time.seconds', { seconds: (ms / 1000).toFixed(1) }) : formatDuration(text, ms)
}

export function formatMoment({ language }: Translator, at: number): string {
  const moment = new Date(at)
  // Another program's log may hold any number, and a formatter would throw.
  if (Number.isNaN(moment.getTime())) return ''
  const today = moment.toDateString() === new Date().toDateString()
  return dateFormatFor(language, today ? 'time' : 'dateAndTime').format(moment)
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7)
}

export function lastSegment(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

/** Joins the facts that are there, as in `Bo · 6 min · 12k`. */
export function joinFacts(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ')
}

export function describeActivity({ t }: Translator, activity: Activity): string {
  return t(`activity.${activity.kind}`, activity)
}
