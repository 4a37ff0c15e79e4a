// Colours code off the page's thread, since a grammar can take a second to compile and longer on odd input.
import { createBirpc } from 'birpc'
import { createCssVariablesTheme, createHighlighterCoreSync } from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'
import { type BundledLanguage, bundledLanguages } from 'shiki/langs'

export interface Token {
  content: string
  color?: string
}

export interface Colourist {
  /** The tokens of each line, or nothing for a kind of file that has no grammar. */
  tokenize: (path: string, code: string) => Promise<Token[][] | undefined>
}

const LONGEST_COLOURED_LINE = 1000

/** Extensions that are not also the name of their language. */
const LANGUAGES = new Map<string, BundledLanguage>([
  ['h', 'c'],
  ['cc', 'cpp'],
  ['hpp', 'cpp'],
  ['htm', 'html'],
  ['svg', 'xml'],
  ['ex', 'elixir'],
  ['exs', 'elixir'],
  ['gradle', 'groovy'],
  ['pyi', 'python'],
])

const theme = createCssVariablesTheme({ variablePrefix: '--code-' })
// The page's content security policy rules out the WebAssembly engine.
const engine = createJavaScriptRegexEngine({ forgiving: true })
const highlighter = createHighlighterCoreSync({ themes: [theme], langs: [], engine })

function languageOf(path: string): BundledLanguage | undefined {
  const ending = path.toLowerCase().split(/[./]/).at(-1) ?? ''
  return Object.hasOwn(bundledLanguages, ending) ? (ending as BundledLanguage) : LANGUAGES.get(ending)
}

const colourist: Colourist = {
  async tokenize(path, code) {
    const lang = languageOf(path)
    if (!lang) return undefined
    await highlighter.loadLanguage(bundledLanguages[lang])
    return highlighter
      .codeToTokensBase(code, { lang, theme, tokenizeMaxLineLength: LONGEST_COLOURED_LINE, tokenizeTimeLimit: 5000 })
      .map((tokens) => tokens.map(({ content, color }) => ({ content, color })))
  },
}

createBirpc(colourist, {
  post: (data) => postMessage(data),
  on: (listener) => addEventListener('message', ({ data }) => void listener(data)),
})
