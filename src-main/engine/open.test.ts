import path from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openEngine } from './open.ts'

test.each([0, 1, 2, 3, 'all'])(
  'a call made after %s turns of the end of an engine is carried out once',
  async (turns) => {
    const dataFolder = scratchFolder()
    vi.stubEnv('DSH_HOME', path.join(dataFolder, 'dsh'))
    const [host, guest] = [await openEngine({ dataFolder }), await openEngine({ dataFolder })]
    await guest.call('snapshot', {})

    const ending = host.shutDown()
    if (turns === 'all') await ending
    else for (let turn = 0; turn < turns; turn++) await nextTurn()
    await guest.call('createRecord', { kind: 'todo', fields: { text: 'Once' } })
    await ending
    expect(await guest.call('listRecords', { kind: 'todo' })).toHaveLength(1)
    await guest.shutDown()
  },
)
