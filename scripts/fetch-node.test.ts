import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder, writeProgram } from '../e2e/support/scratch.ts'
import { installOfficialBuild } from './fetch-node.js'

const BUILD = `node-v24.1.0-${process.platform}-${process.arch}`

function packBuild(): Buffer {
  const folder = scratchFolder()
  writeProgram(path.join(folder, BUILD, 'bin/node'), 'echo v24.1.0')
  return execFileSync('tar', ['-czf', '-', BUILD], { cwd: folder })
}

async function serveRelease(files: Record<string, string | Buffer>): Promise<string> {
  const server = http.createServer((request, response) => {
    const file = files[path.basename(request.url!)]
    response.writeHead(file ? 200 : 404).end(file)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/release/`
}

test('the build for this platform is unpacked, and nothing else is left', async () => {
  const archive = packBuild()
  const release = await serveRelease({
    'SHASUMS256.txt': `00  node-v24.1.0-aix-ppc64.tar.gz\n${hash('sha256', archive)}  ${BUILD}.tar.gz\n`,
    [`${BUILD}.tar.gz`]: archive,
  })
  const cache = scratchFolder()
  await installOfficialBuild(release, path.join(cache, 'node'))
  expect(execFileSync(path.join(cache, 'node/bin/node'), { encoding: 'utf8' })).toBe('v24.1.0\n')
  expect(fs.readdirSync(cache)).toEqual(['node'])
})

test.for([
  { sums: `${'0'.repeat(64)}  ${BUILD}.tar.gz\n`, cause: 'does not match its published checksum' },
  { sums: '00  node-v24.1.0-aix-ppc64.tar.gz\n', cause: 'no official build' },
  { sums: '', cause: 'answered 404' },
])('nothing is installed when the error is $cause', async ({ sums, cause }) => {
  const release = await serveRelease({ 'SHASUMS256.txt': sums, [`${BUILD}.tar.gz`]: packBuild() })
  const cache = scratchFolder()
  await expect(installOfficialBuild(release, path.join(cache, 'node'))).rejects.toThrow(cause)
  expect(fs.readdirSync(cache)).toEqual([])
})
