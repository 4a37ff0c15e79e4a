// The browser's formatters. Each is made when it is first wanted, since the first of a kind loads 10 ms of data,
// and is then kept, since making one takes longer than drawing the row that it is for.

const DATE_STYLES = {
  day: { month: 'short', day: 'numeric' },
  dayOfYear: { year: 'numeric', month: 'short', day: 'numeric' },
  month: { year: 'numeric', month: 'short' },
  time: { timeStyle: 'short' },
  dateAndTime: { dateStyle: 'medium', timeStyle: 'short' },
  clock: { timeStyle: 'medium', hourCycle: 'h23' },
} satisfies Record<string, Intl.DateTimeFormatOptions>

const NUMBER_STYLES = {
  compact: { notation: 'compact' },
  money: { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  smallMoney: { maximumSignificantDigits: 2 },
} satisfies Record<string, Intl.NumberFormatOptions>

function keptFormats<Style extends string, Options, Format>(
  Formatter: new (language: string, options: Options) => Format,
  styles: Record<Style, NoInfer<Options>>,
): (language: string, style: Style) => Format {
  const made: Record<string, Format> = {}
  return (language, style) => {
    // A formatter stays in the time zone that it was made in, and a laptop does not.
    const key = `${language} ${style} ${new Date().getTimezoneOffset()}`
    return (made[key] ??= new Formatter(language, styles[style]))
  }
}

export const dateFormatFor = keptFormats(Intl.DateTimeFormat, DATE_STYLES)
export const numberFormatFor = keptFormats(Intl.NumberFormat, NUMBER_STYLES)
export const listFormatFor = keptFormats(Intl.ListFormat, { narrow: { style: 'narrow' }, or: { type: 'disjunction' } })
