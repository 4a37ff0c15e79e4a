// Packages under `dependencies` load from node_modules, because they ship files besides code. All others are bundled.
import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { UserConfig } from 'vite'

/** The plugin that runs inside DSH. It is copied away from the package, so it is one file that needs only Node. */
export const bridge: UserConfig = {
  ssr: { noExternal: true },
  build: {
    ssr: 'src-bridge/index.ts',
    target: 'node22',
    outDir: 'out/bridge',
    rolldownOptions: {
      output: { entryFileNames: 'bridge.mjs', codeSplitting: false },
      // Shared modules build schemas as they load, which the bridge never uses.
      treeshake: { moduleSideEffects: false },
    },
  },
}

export default defineConfig({
  main: {
    build: {
      target: 'node24',
      rolldownOptions: {
        input: {
          desktop: 'src-main/desktop/main.ts',
          'engine-worker': 'src-main/desktop/engine-worker.ts',
          'index-worker': 'src-main/sessions/index-worker.ts',
          cli: 'src-main/cli/main.ts',
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload can be neither an ES module nor more than one file.
      externalizeDeps: false,
      rolldownOptions: { input: 'src-preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react(), tailwindcss()],
    worker: { format: 'es' },
    build: {
      minify: true,
      // The content security policy allows no `data:` font.
      assetsInlineLimit: 0,
      // It loads from the local disk.
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: 'src-renderer/index.html',
        // The first screen's code is parsed sooner as three files side by side. More cost more in requests than they save.
        output: {
          codeSplitting: {
            groups: [
              { name: 'react-dom', test: /node_modules[\\/]react-dom[\\/]/ },
              { name: 'texts', test: /resources[\\/]locales[\\/]/ },
              { name: 'shell', tags: ['$initial'] },
            ],
          },
        },
        // Directives in React libraries speak to tools that this build does not use.
        checks: { moduleLevelDirective: false },
      },
    },
  },
})
