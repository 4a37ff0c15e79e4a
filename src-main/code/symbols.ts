// The names that a file declares, told by the look of its lines. The index knows a blob and not its path, so no language is assumed.

/** A longer line is data or minified, and would make the patterns slow. */
const LONGEST_LINE = 240
const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`
const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|final|abstract|sealed|open|override|data|async|suspend|unsafe|extern|inline|local|partial|typedef) )*`
const KEYWORDS = String.raw`function\*?|class|interface|type|enum|struct|union|trait|protocol|record|object|module|namespace|mod|def|defp|defmodule|fn|fun|func(?: \([^)]*\))?|sub|macro_rules!|#define`
const STATEMENTS = 'if|else|for|foreach|while|switch|catch|with|using|lock|return|await|new|throw|match|function|func'

const DECLARATIONS = [
  String.raw`^\s*${MODIFIERS}(?:${KEYWORDS}) (?:self\.)?${NAME}`,
  // Indented, these would be local variables.
  String.raw`^${MODIFIERS}(?:const|let|var|val|static) ${NAME} ?[:=;]`,
  String.raw`^([A-Z][A-Z\d_]+) ?[:=]`,
  // A method, or a function in the manner of C: a name, its parameters and an opening brace.
  String.raw`^\s*(?!\s|(?:${STATEMENTS})\b)(?:[\w<>\[\],.?:*&]+ )*(?:\w+::|[*&#])?${NAME}(?:<[^(]*>)?\([^()'"]*\)[^(){=;]*\{\s*$`,
].map((source) => new RegExp(source, 'u'))

export function symbolOn(line: string): string | undefined {
  if (line.length > LONGEST_LINE) return undefined
  for (const declaration of DECLARATIONS) {
    const name = declaration.exec(line)?.[1]
    if (name) return name
  }
  return undefined
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/)
}
