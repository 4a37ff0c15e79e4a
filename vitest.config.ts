import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{src-*,scripts}/**/*.test.{ts,tsx}'],
          // One fewer, the default, is a single worker on two cores.
          maxWorkers: '100%',
          // Node itself loads what was built, as it does for a user.
          server: { deps: { external: [/\/out\/main\//] } },
          // Many of them run real git, SQLite or child processes.
          testTimeout: 30_000,
          hookTimeout: 30_000,
          expect: { poll: { timeout: 10_000 } },
        },
      },
      {
        test: {
          name: 'integration',
          include: ['e2e/cli/*.test.ts'],
          globalSetup: 'e2e/support/install-dsh.ts',
          // Each file starts a DSH of its own, and spends part of its time waiting.
          maxWorkers: 3,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
})
