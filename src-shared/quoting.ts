// Text as one word of a shell line, with nothing in it left for the shell to interpret.

export const forBash = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`

/** Curly quotes end a string there too. */
export const forPowerShell = (text: string): string => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`
