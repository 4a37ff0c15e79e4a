import pLimit from 'p-limit'
import { Fragment, type ReactNode, useMemo } from 'react'
import '../changes/code-colours.css'
import { createLoader } from '../changes/loader.ts'
import { tokenize } from '../changes/use-colours.ts'

const LONGEST_COLOURED = 20_000

const useTokens = createLoader(pLimit(1), async ({ code }: { code: string }, language: string) => ({
  code,
  lines: code.length > LONGEST_COLOURED ? undefined : await tokenize(language, code),
}))

/** Plain until its colours come, and for good in a language that has no grammar. */
export function ColouredCode({ code, language }: { code: string; language: string }): ReactNode {
  const { value } = useTokens(
    useMemo(() => ({ code }), [code]),
    language,
  )
  const lines = value?.code === code ? value.lines : undefined
  return (
    <code className="code-colours">
      {lines?.map((tokens, line) => (
        <Fragment key={line}>
          {line > 0 && '\n'}
          {tokens.map(({ content, color }, index) => (
            <span key={index} style={{ color }}>
              {content}
            </span>
          ))}
        </Fragment>
      )) ?? code}
    </code>
  )
}
