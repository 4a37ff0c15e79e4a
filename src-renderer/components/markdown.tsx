// Text from a model or a repository. HTML in it stays text, no image is loaded, and only web links are links.
import { memo, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { whenIdle } from '../state/idle.ts'
import { ColouredCode } from './coloured-code.tsx'

const PLUGINS = [remarkGfm]

const COMPONENTS: Components = {
  a: ({ href, children }) =>
    href && /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer" className="link">
        {children}
      </a>
    ) : (
      children
    ),
  code({ className, children }) {
    const language = className?.replace('language-', '')
    return language && typeof children === 'string' ? (
      <ColouredCode code={children} language={language} />
    ) : (
      <code>{children}</code>
    )
  },
  img: ({ alt, src }) => <span className="text-muted">[{alt || src}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
}

// The parser is slow on its first text, so it gets one that nobody waits for.
whenIdle(() => ReactMarkdown({ remarkPlugins: PLUGINS, children: '# A\n\nb **c** [d](e)\n\n- `f`\n- g' }))

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  )
})
