import { build as buildApp } from 'electron-vite'
import { build as buildWithVite } from 'vite'
import { bridge } from '../electron.vite.config.ts'

/** To import one of these is to read all of its exports, which loads parts of Node that nobody uses. */
const COSTLY_IMPORT = /^import (?:([\w$]+),? )?(?:(\{.*\}) )?from ("node:(?:crypto|fs|process|util)");$/gm

/** Every command pays for loading the main process's code. */
const quickToLoad = {
  name: 'quick-to-load',
  applyToEnvironment: ({ config }) => config.build.outDir.endsWith('main'),
  // Names are kept for stack traces.
  outputOptions: (options) => ({ ...options, minify: { mangle: false } }),
  renderChunk: (code) =>
    code.replace(COSTLY_IMPORT, (_, whole, names, id) =>
      [whole, names?.replaceAll(' as ', ': ')]
        .filter(Boolean)
        .map((binding) => `const ${binding} = process.getBuiltinModule(${id});`)
        .join(' '),
    ),
}

await buildApp({ logLevel: 'warn', plugins: [quickToLoad] })
await buildWithVite({ ...bridge, configFile: false, logLevel: 'warn' })
