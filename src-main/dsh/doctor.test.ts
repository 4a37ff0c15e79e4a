import { expect, test } from 'vitest'
import { supportsNode } from './doctor.ts'

const NODES = ['v22.9.0', 'v22.19.0', 'v23.11.0', 'v24.0.0', 'v24.22.3', 'v25.9.0', 'v26.13.0', 'v26.13.1', 'v28.0.0']

test.for([
  ['0.1.1-rc.2', ['v22.19.0', 'v24.0.0', 'v24.22.3', 'v25.9.0', 'v26.13.0', 'v26.13.1', 'v28.0.0']],
  ['0.2.3-alpha.2', ['v24.22.3', 'v26.13.1', 'v28.0.0']],
  ['0.10.0', ['v24.22.3', 'v26.13.1', 'v28.0.0']],
] as const)('the Nodes that DSH %s supports', ([dsh, nodes]) => {
  expect(NODES.filter((node) => supportsNode(dsh, node))).toEqual(nodes)
})
