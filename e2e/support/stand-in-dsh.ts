// A small host with the shapes that the source of each later DSH declares, none of which has been run.
// Each shape has only its own way to do a thing, so a bridge that takes another fails.
import { EventEmitter } from 'node:events'

export const LATER_DSHS = [
  { version: '0.1.5', shell: 'start', selectsModel: false, opensGit: false },
  { version: '0.1.7 to 0.2.0', shell: 'execute', selectsModel: false, opensGit: false },
  { version: '0.2.3', shell: 'execute', selectsModel: true, opensGit: true },
] as const

type Shape = (typeof LATER_DSHS)[number]

const undo = () => {}
const PRESET_TOOLS = ['read', 'write', 'apply_patch', 'ask_user_question']

class Scope extends EventEmitter {
  /** As a Cordis context has it. */
  readonly listen = (name, listener) => (this.on(name, listener), () => this.off(name, listener))

  waterfall(name: string, payload: object, last: unknown) {
    const step = ([listener, ...rest]) => (listener ? listener(payload, async () => step(rest)) : last)
    return step(this.listeners(name))
  }
}

export class StandInDsh extends Scope {
  readonly commands: object[] = []
  readonly agents = new Map<string, StandInAgent>()
  readonly host
  readonly sandboxPolicy

  constructor(shape: Shape) {
    super()
    const stored = new Map<string, string>()
    const open = async (id: string, setup) => {
      const agent = new StandInAgent(this, shape, id, stored.get(id)!)
      await setup(agent.ctx, agent)
      this.agents.set(id, agent)
      return { agent, dispose: async () => void this.agents.delete(id) }
    }
    const git = shape.opensGit ? { additionalWritableRoots: ['/project/.git'] } : {}
    this.sandboxPolicy = {
      ...(shape.opensGit && { additionalWritableRoots: undefined }),
      resolve: ({ session }) => ({ mode: 'workspace-write', workspaceRoot: session.header.cwd, ...git }),
    }
    this.host = {
      on: this.listen,
      get: (name: string) => (name === 'sandboxPolicy' ? this.sandboxPolicy : undefined),
      agents: {
        get: (id: string) => this.agents.get(id),
        async create({ sessionId, meta, setup }) {
          if (stored.has(sessionId)) throw new Error(`session "${sessionId}" already exists`)
          stored.set(sessionId, meta.cwd)
          return open(sessionId, setup)
        },
        async resume({ resumeSessionId, setup }) {
          if (!stored.has(resumeSessionId)) throw new Error(`session "${resumeSessionId}" not found`)
          return open(resumeSessionId, setup)
        },
      },
      agentPresets: { mount: async () => {} },
      tools: { get: (name) => (PRESET_TOOLS.includes(name) ? { name } : undefined), register: undo, restrict: undo },
      systemPrompt: { section: undo },
      shell: {
        sandboxMode: 'read-only',
        resolve: (request: object) => ({ ...(shape.shell === 'execute' && { onExpiry: 'kill' }), ...request }),
        [shape.shell]: async (spec: object) => {
          this.commands.push(spec)
          return { exitCode: 0, done: Promise.resolve(), readOutput: () => ({ delta: 'passed', lossy: false }) }
        },
      },
      llm: { listProviders: () => [] },
      webServer: { port: 3080 },
    }
  }
}

export class StandInAgent extends Scope {
  readonly id: string
  readonly session
  readonly ctx
  readonly model?: object
  status = 'idle'
  tools = PRESET_TOOLS
  readonly #dsh: StandInDsh
  #selected = { provider: 'deepseek', model: 'default' }

  constructor(dsh: StandInDsh, shape: Shape, id: string, cwd: string) {
    super()
    this.#dsh = dsh
    this.id = id
    this.session = { id, header: { cwd } }
    if (shape.selectsModel) this.model = { select: (selection) => (this.#selected = selection) }
    const restrict = ({ allow }) => ((this.tools = allow), undo)
    this.ctx = { on: this.listen, tools: { register: () => undo, restrict }, systemPrompt: { section: () => undo } }
  }

  cancel(): void {}

  async whenIdle(): Promise<void> {}

  async route(): Promise<object> {
    return this.model ? this.#selected : this.waterfall('agent/request', { agent: this }, this.#selected)
  }

  stream(frame: object): void {
    this.#dsh.emit('agent/assistant-stream', { agent: this, frame })
  }
}
