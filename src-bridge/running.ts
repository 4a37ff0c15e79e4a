// Which of DSH's agents are in a turn now, whoever started them.
import { EventEmitter } from 'node:events'
import { type Host, liveAgents } from './host.ts'

export class Running extends EventEmitter<{ change: [] }> {
  readonly sessions: Set<string>

  constructor(host: Host) {
    super()
    this.setMaxListeners(0)
    this.sessions = new Set(liveAgents(host).flatMap(({ id, status }) => (status === 'running' ? [id] : [])))
    host.on('agent/status', ({ agent, status }) => this.#note(agent.id, status === 'running'))
    host.on('agent/disposed', ({ agent }) => this.#note(agent.id, false))
  }

  #note(session: string, isRunning: boolean): void {
    if (this.sessions.has(session) === isRunning) return
    if (isRunning) this.sessions.add(session)
    else this.sessions.delete(session)
    this.emit('change')
  }
}
