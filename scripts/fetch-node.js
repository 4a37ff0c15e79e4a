// Gets a fit Node for this project alone, from conda-forge or from its makers. The user's own Node is left as it is.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fetchedNodeFolder, findNode } from './find-node.js'
import { NODE_MAJOR } from './node-version.js'
import { findOnPath, OUTPUT_TO_STDERR, runStep, StepFailed } from './programs.js'

const OFFICIAL_RELEASE = `https://nodejs.org/dist/latest-v${NODE_MAJOR}.x/`
const DOWNLOAD_LIMIT_MS = 10 * 60_000

export async function fetchNode() {
  const folder = fetchedNodeFolder()
  const [conda] = findOnPath('micromamba', 'mamba', 'conda')
  console.error(`This is Node ${process.version}. Fetching Node ${NODE_MAJOR} into ${folder} …`)
  try {
    // Whatever is there was left by a fetch that did not finish.
    fs.rmSync(folder, { recursive: true, force: true })
    fs.mkdirSync(path.dirname(folder), { recursive: true })
    await (conda ? installFromCondaForge(conda, folder) : installOfficialBuild(OFFICIAL_RELEASE, folder))
    const node = findNode()
    if (!node) throw new Error('It does not run on this system.')
    return node
  } catch (error) {
    throw new StepFailed(
      `Could not fetch Node ${NODE_MAJOR}. ${error.message}\nInstall it yourself, put it on PATH and try again.`,
    )
  }
}

function installFromCondaForge(conda, folder) {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge']
  return runStep(path.basename(conda), conda, [...args, `nodejs=${NODE_MAJOR}`], { stdio: OUTPUT_TO_STDERR })
}

/** `folder` appears only once the archive has matched its published checksum and is unpacked in full. */
export async function installOfficialBuild(releaseUrl, folder) {
  const ending =
    process.platform === 'win32' ? `-win-${process.arch}.zip` : `-${process.platform}-${process.arch}.tar.gz`
  const [checksum, name] =
    String(await download(new URL('SHASUMS256.txt', releaseUrl)))
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .find(([, file]) => file?.endsWith(ending)) ?? []
  if (!name) throw new Error(`There is no official build for ${process.platform} on ${process.arch}.`)

  const archive = await download(new URL(name, releaseUrl))
  if (createHash('sha256').update(archive).digest('hex') !== checksum) {
    throw new Error(`${name} does not match its published checksum.`)
  }

  const staging = fs.mkdtempSync(`${folder}-`)
  try {
    fs.writeFileSync(path.join(staging, 'archive'), archive)
    await runStep('tar', 'tar', ['-xf', 'archive'], { cwd: staging, stdio: OUTPUT_TO_STDERR })
    fs.renameSync(path.join(staging, name.replace(/\.(zip|tar\.gz)$/, '')), folder)
  } finally {
    fs.rmSync(staging, { recursive: true, force: true })
  }
}

async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) }).catch((error) => {
    throw new Error(`${url.host} cannot be reached: ${error.cause?.message ?? error.message}.`)
  })
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`)
  return Buffer.from(await response.arrayBuffer())
}
