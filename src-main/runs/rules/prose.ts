// The pieces that briefings are made of.

export function section(title: string, text: string | undefined): string {
  return text ? `## ${title}\n${text}` : ''
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n')
}
