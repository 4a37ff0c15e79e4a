// What tests write their members' parts with.
import type { Script } from '../../src-main/demo/model-server.ts'
import { submit, write } from '../../src-main/demo/tool-calls.ts'

export type { Cue, ModelCall, Reply, Script } from '../../src-main/demo/model-server.ts'
export { bash, call, edit, read, submit, write } from '../../src-main/demo/tool-calls.ts'

/** Every member writes `<task>.txt` and hands in, in one reply. */
export const writeAndSubmit: Script = ({ task }) => [write(`${task}.txt`), submit()]

/** A reply that never comes. */
export const forever = () => new Promise<never>(() => {})
