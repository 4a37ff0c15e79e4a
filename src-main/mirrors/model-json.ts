// JSON as a model may write it: in a Markdown fence, with comments, or with a comma after the last item.

// Strings are matched too, so that what is inside them is left alone.
const STRING_OR_COMMENT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)|```\w*/g
const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])/g

/** Throws the error of the text as written, whose position is the true one, if it cannot be read even so. */
export function parseModelJson(text: string): { value: unknown; isStrict: boolean } {
  try {
    return { value: JSON.parse(text, keepDigits), isStrict: true }
  } catch (error) {
    try {
      const tidied = text.replace(STRING_OR_COMMENT, '$1').replace(STRING_OR_LAST_COMMA, '$1')
      return { value: JSON.parse(tidied, keepDigits), isStrict: false }
    } catch {
      throw error
    }
  }
}

/** As numbers, the ids 1.1 and 1.10 would be one. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) ? (context?.source ?? value) : value
}
