import fs from 'node:fs'

/** A reader sees the old content or the new, never a part. A symbolic link stays one, and the file keeps its mode. */
export function replaceFile(file: string, content: string | Buffer): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false })
  const target = existing ? fs.realpathSync(file) : file
  const draft = `${target}.${process.pid}.new`
  try {
    fs.writeFileSync(draft, content, { mode: 0o600, flush: true })
    if (existing) fs.chmodSync(draft, existing.mode)
    fs.renameSync(draft, target)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}
