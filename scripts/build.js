import { build as buildApp } from 'electron-vite'
import { build as buildWithVite } from 'vite'
import { bridge } from '../electron.vite.config.ts'

await buildApp({ logLevel: 'warn' })
await buildWithVite({ ...bridge, configFile: false, logLevel: 'warn' })
