// Installs and builds. Each half is skipped when its result is current.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { OUTPUT_TO_STDERR } from './programs.js'
import { ensureNode, readJson, ROOT, runScript, runWithNode } from './toolchain.js'

const BUILD_STAMP = path.join(ROOT, 'out', 'stamp')
const BUILD_INPUTS = [
  'src-shared',
  'src-main',
  'src-preload',
  'src-renderer',
  'src-bridge',
  'resources',
  'package.json',
  'package-lock.json',
  'tsconfig.base.json',
  'electron.vite.config.ts',
  'scripts/build.js',
]
/** As `prepare`, this inherits the settings of `npm install --global` or `npm pack --dry-run`. */
const HERE_AND_FOR_REAL = ['--global=false', '--location=project', '--dry-run=false']

export async function install() {
  await ensureNode()
  if (isInstalled()) return
  console.error('Installing dependencies …')
  await runWithNode('npm ci', 'npm', ['ci', '--include=dev', '--ignore-scripts', ...HERE_AND_FOR_REAL], {
    stdio: OUTPUT_TO_STDERR,
    shell: process.platform === 'win32',
  })
}

export async function setup() {
  await install()
  const stamp = hashBuildInputs()
  if (fs.existsSync(BUILD_STAMP) && fs.readFileSync(BUILD_STAMP, 'utf8') === stamp) return
  console.error('Building …')
  fs.rmSync(BUILD_STAMP, { force: true })
  await runScript('The build', ['scripts/build.js'], { stdio: OUTPUT_TO_STDERR })
  fs.writeFileSync(BUILD_STAMP, stamp)
}

/** npm records what it installed as its last step, so a plain `npm install` counts and a broken-off one does not. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json'
  if (!fs.existsSync(path.join(ROOT, record))) return false
  const installed = readJson(record).packages
  return Object.entries(readJson('package-lock.json').packages).every(([place, wanted]) =>
    place in installed ? installed[place].version === wanted.version : place === '' || wanted.optional,
  )
}

function hashBuildInputs() {
  const hash = createHash('sha256')
  for (const file of BUILD_INPUTS.flatMap(filesAt)) {
    if (!/\.test\.tsx?$/.test(file)) hash.update(`${file}\0`).update(fs.readFileSync(path.join(ROOT, file)))
  }
  return hash.digest('hex')
}

function filesAt(relative) {
  const stats = fs.statSync(path.join(ROOT, relative), { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [relative] : []
  const names = fs.readdirSync(path.join(ROOT, relative)).filter((name) => name !== 'node_modules')
  return names.toSorted().flatMap((name) => filesAt(`${relative}/${name}`))
}
