import fs from 'node:fs'
import path from 'node:path'
import { obstacleTo } from '../git/entries.ts'

/** Copies the chosen ignored files of the user's checkout into a lane, over whatever a member left in their place. */
export async function copyIgnored(checkout: string, lane: string, files: readonly string[]): Promise<void> {
  for (const file of files.filter((one) => fs.existsSync(path.join(checkout, one)))) {
    // A link on the way would lead the copy out of the lane.
    await fs.promises.rm(obstacleTo(lane, file) ?? path.join(lane, file), { recursive: true, force: true })
    await fs.promises.cp(path.join(checkout, file), path.join(lane, file), {
      recursive: true,
      dereference: true,
      mode: fs.constants.COPYFILE_FICLONE,
    })
  }
}
