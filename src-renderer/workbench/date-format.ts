const STYLES = {
  day: { month: 'short', day: 'numeric' },
  dayOfYear: { year: 'numeric', month: 'short', day: 'numeric' },
  month: { year: 'numeric', month: 'short' },
} satisfies Record<string, Intl.DateTimeFormatOptions>

const made: Record<string, Intl.DateTimeFormat> = {}

/** They are kept, since making one takes longer than drawing the row that it is for. */
export function dateFormatFor(language: string, style: keyof typeof STYLES): Intl.DateTimeFormat {
  return (made[`${language} ${style}`] ??= new Intl.DateTimeFormat(language, STYLES[style]))
}
