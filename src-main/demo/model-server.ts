// A model server on loopback that plays the members from a script. The demo and the tests both use it.
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorText } from '#shared/problem.ts'
import { assignedTask } from '../conversations/task-part.ts'
import { chatCompletions } from './chat-completions.ts'
import { messages as messagesProtocol } from './messages.ts'
import type { ChatMessage, Protocol, ScriptedCall, Speech } from './protocol.ts'

export type { ChatMessage, ScriptedCall, Speech } from './protocol.ts'

const PROTOCOLS = [chatCompletions, messagesProtocol]
const BYTES_PER_TOKEN = 4
/** A later DSH asks for this list, and offers those of it that it knows and that declare the Messages protocol. */
const MODELS = ['deepseek-flash', 'deepseek-v4-flash', 'deepseek-v4-pro'].map((id) => ({
  id,
  object: 'model',
  api_capabilities: { anthropic_messages: {} },
}))

/** Prose, tool calls, both with reasoning, or an HTTP status to fail with, alone or with its words. */
export type Reply = string | ScriptedCall[] | Speech | number | { status: number; error: string }

export interface Cue {
  task: string
  /** The replies given since the task was last assigned in this conversation. A fresh session starts again at 0. */
  step: number
  /** The requests about this task that came before this one, in any session, refused ones included. */
  asked: number
  /** The conversation from that assignment on. */
  messages: ChatMessage[]
}

export type Script = (cue: Cue) => Reply | Promise<Reply>

export interface ModelCall {
  /** Absent on a request that is about no task, such as DSH's for a title. */
  task?: string
  session?: string
  model: string
  effort?: string
  tools: string[]
  bytes: number
  /** Every message of the request. */
  text: string
  at: number
  answeredAt?: number
}

export class ModelServer {
  readonly calls: ModelCall[] = []
  script: Script
  /** A pause before every reply. */
  latencyMs = 0
  readonly #server = http.createServer((request, response) => {
    // 400 is a status that DSH does not retry, so a faulty script fails its turn at once and says why.
    this.#answer(request, response).catch((error: unknown) => refuse(response, 400, errorText(error)))
  })

  private constructor(script: Script) {
    this.script = script
  }

  static async start(script: Script): Promise<ModelServer> {
    const model = new ModelServer(script)
    await once(model.#server.listen(0, '127.0.0.1'), 'listening')
    return model
  }

  /** The variables that make DSH send everything here and nothing anywhere else. */
  get dshEnvironment(): Record<string, string> {
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
    return {
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
      DSH_TELEMETRY_DISABLED: '1',
    }
  }

  close(): void {
    this.#server.close().closeAllConnections()
  }

  async #answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const at = performance.now()
    const body = await buffer(request)
    const [pathname = ''] = (request.url ?? '').split('?')
    if (pathname === '/models') return sendJson(response, 200, { object: 'list', data: MODELS })
    const protocol = PROTOCOLS.find(({ path }) => pathname.endsWith(path))
    if (!protocol) return refuse(response, 404, `The scripted model has nothing at ${pathname}`)
    const { model, effort, messages, tools } = protocol.request.parse(JSON.parse(body.toString()))
    const cue = this.#cueFrom(messages)
    const call: ModelCall = {
      task: cue?.task,
      session: request.headersDistinct['x-deepseek-harness-session-id']?.[0],
      model,
      effort,
      tools,
      bytes: body.length,
      text: messages.map(({ text }) => text).join('\n'),
      at,
    }
    this.calls.push(call)

    const reply = cue ? await this.script(cue) : 'This model is scripted, and only answers assignments.'
    if (this.latencyMs) await sleep(this.latencyMs)
    if (typeof reply === 'number') refuse(response, reply, 'Scripted failure')
    else if (typeof reply === 'object' && 'status' in reply) refuse(response, reply.status, reply.error)
    else await stream(response, protocol, asSpeech(reply), body.length)
    call.answeredAt = performance.now()
  }

  #cueFrom(conversation: ChatMessage[]): Cue | undefined {
    const assignments = conversation.map(({ role, text }) => (role === 'user' ? assignedTask(text) : undefined))
    const task = assignments.findLast(Boolean)
    if (!task) return undefined
    const messages = conversation.slice(assignments.lastIndexOf(task))
    const step = messages.filter(({ role }) => role === 'assistant').length
    return { task, step, asked: this.calls.filter((call) => call.task === task).length, messages }
  }
}

function asSpeech(reply: string | ScriptedCall[] | Speech): Speech {
  if (typeof reply === 'string') return { text: reply }
  return Array.isArray(reply) ? { calls: reply } : reply
}

function refuse(response: http.ServerResponse, status: number, message: string): void {
  sendJson(response, status, { error: { message } })
}

function sendJson(response: http.ServerResponse, status: number, document: object): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify(document))
}

async function stream(
  response: http.ServerResponse,
  protocol: Protocol,
  speech: Speech,
  requestBytes: number,
): Promise<void> {
  const tokens = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN)
  const { content, ending } = protocol.spell(speech, {
    input: tokens(requestBytes),
    output: tokens(JSON.stringify([speech.reasoning, speech.text, speech.calls]).length),
    reasoning: tokens(speech.reasoning?.length ?? 0),
  })
  const start = performance.now()
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const [index, event] of content.entries()) {
    const early = start + ((speech.durationMs ?? 0) * index) / content.length - performance.now()
    if (early > 0) await sleep(early)
    if (index === Math.ceil(content.length / 2)) await speech.restAfter
    if (response.destroyed) return
    response.write(event)
  }
  if (speech.isCut) response.socket?.destroySoon()
  else response.end(ending.join(''))
}
