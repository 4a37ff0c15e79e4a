// Words typed and not yet sent. They outlive their field and a reload, so a person can look at something else in mid-sentence.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

const useTexts = create<{ texts: [key: string, text: string][] }>()(
  persist(() => ({ texts: [] as [string, string][] }), {
    name: 'unsent-text',
    storage: createJSONStorage(() => sessionStorage),
  }),
)

export function useUnsentText(key: string): [string, (text: string) => void] {
  const text = useTexts(({ texts }) => texts.find(([own]) => own === key)?.[1] ?? '')
  const put = (next: string): void =>
    void useTexts.setState(({ texts }) => ({ texts: [...new Map(texts).set(key, next)].filter(([, words]) => words) }))
  return [text, put]
}
