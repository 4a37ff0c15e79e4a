// Looks after the database: keeps its backup fresh, and says when it cannot be written.
import type { Change } from '#shared/api/api.ts'
import type { Message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { RunBook } from '../runs/run-book.ts'
import { msUntilBackupIsDue, refreshBackup, storageRefusal } from '../store/backup.ts'
import type { Database } from '../store/database.ts'

// Long enough to keep the copying out of the hand-off that follows a change.
const BACKUP_DELAY_MS = 2000

export class Storage {
  trouble?: Message
  readonly #database: Database
  readonly #dataFolder: string
  readonly #publish: (change: Change) => void
  #backup?: NodeJS.Timeout
  /** For a change that came too soon after the last backup, and that no other may follow. */
  #reminder?: NodeJS.Timeout

  constructor(database: Database, dataFolder: string, book: RunBook, publish: (change: Change) => void) {
    this.#database = database
    this.#dataFolder = dataFolder
    this.#publish = publish
    book.on('unstored', (error) =>
      this.#report((storageRefusal(error, dataFolder) ?? Refusal.from(error)).problems[0]?.message),
    )
    book.on('change', ({ events }) => {
      this.#report(undefined)
      this.noteChange(events.some(({ type }) => type === 'run.ready' || type === 'run.ended'))
    })
  }

  noteChange(isMilestone = false): void {
    if (this.#backup || (this.#reminder && !isMilestone)) return
    const wait = isMilestone ? 0 : msUntilBackupIsDue(this.#dataFolder)
    if (wait <= 0) this.#backup = setTimeout(() => this.#backUp(), BACKUP_DELAY_MS)
    else this.#reminder = setTimeout(() => this.#backUp(), wait).unref()
  }

  close(): void {
    if (this.#backup) this.#backUp()
    clearTimeout(this.#reminder)
    this.#database.close()
  }

  #backUp(): void {
    clearTimeout(this.#backup)
    clearTimeout(this.#reminder)
    this.#backup = this.#reminder = undefined
    try {
      refreshBackup(this.#database, this.#dataFolder)
    } catch (error) {
      // Lack of room shows at the next write, if it matters. Damage would otherwise go unseen.
      const [problem] = storageRefusal(error, this.#dataFolder)?.problems ?? []
      if (problem?.message.key === 'problem.damaged') this.#report(problem.message)
    }
  }

  #report(trouble: Message | undefined): void {
    if (trouble?.key === this.trouble?.key || this.trouble?.key === 'problem.damaged') return
    this.trouble = trouble
    this.#publish({ type: 'trouble', trouble })
  }
}
