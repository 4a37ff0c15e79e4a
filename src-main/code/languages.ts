// The languages that a repository is written in, going by its files' names.
import type { ProjectOverview } from '#shared/code.ts'

const MOST_LANGUAGES = 6
const EXTENSIONS = {
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Python: 'py pyi',
  Go: 'go',
  Rust: 'rs',
  Java: 'java',
  Kotlin: 'kt kts',
  Scala: 'scala',
  C: 'c h',
  'C++': 'cc cpp cxx hpp hh',
  'C#': 'cs',
  Swift: 'swift',
  Ruby: 'rb',
  PHP: 'php',
  Dart: 'dart',
  Elixir: 'ex exs',
  Haskell: 'hs',
  Lua: 'lua',
  Zig: 'zig',
  R: 'r',
  Shell: 'sh bash zsh',
  SQL: 'sql',
  Vue: 'vue',
  Svelte: 'svelte',
  HTML: 'html htm',
  CSS: 'css scss less',
  Markdown: 'md mdx',
}
const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, extensions]) => extensions.split(' ').map((one) => [`.${one}`, name])),
)

export function languageOf(path: string): string | undefined {
  return LANGUAGES.get(path.slice(path.lastIndexOf('.')).toLowerCase())
}

export function languagesOf(paths: string[]): ProjectOverview['languages'] {
  return [...Map.groupBy(paths, languageOf)]
    .flatMap(([name, own]) => (name ? { name, files: own.length } : []))
    .toSorted((a, b) => b.files - a.files)
    .slice(0, MOST_LANGUAGES)
}
