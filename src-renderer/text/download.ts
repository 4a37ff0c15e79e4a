export function download(file: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]))
  Object.assign(document.createElement('a'), { href, download: file }).click()
  URL.revokeObjectURL(href)
}
