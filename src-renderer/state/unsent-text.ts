// Words typed and not yet sent. They outlive their field, so a person can look at something else in mid-sentence.
import { create } from 'zustand'

const useTexts = create<ReadonlyMap<string, string>>(() => new Map())

export function useUnsentText(key: string): [string, (text: string) => void] {
  const text = useTexts((texts) => texts.get(key) ?? '')
  return [text, (next) => useTexts.setState((texts) => new Map(texts).set(key, next), true)]
}
