// Acts as a person in DSH's own window, through the calls that its page makes.
import { randomUUID } from 'node:crypto'

export class DshWindow {
  readonly #url: string

  constructor(url: string) {
    this.#url = url
  }

  /** Gives the id of a new session in that folder. */
  async open(cwd: string): Promise<string> {
    return (await this.#call('session.create', { cwd })).sessionId
  }

  /** The same, as the page makes one. It takes a first message only in a workspace. */
  async openInWorkspace(path: string): Promise<string> {
    const { workspace } = await this.#call('workspace.create', { path })
    return (await this.#call('session.create', { workspaceId: workspace.workspaceId })).sessionId
  }

  async prompt(sessionId: string, text: string): Promise<void> {
    await this.#call('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
  }

  /** The answer to a slash command, if DSH knows the command. */
  async command(agentId: string, line: string): Promise<{ kind: string; text: string } | undefined> {
    return (await this.#call('commands/execute', { args: { agentId, line, images: [] } }))?.result
  }

  async #call(method: string, payload: object) {
    const response = await fetch(`${this.#url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
    return result.value
  }
}
