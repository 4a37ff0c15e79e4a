import { useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import { type Gate, taskOfGate } from '#shared/run/gate.ts'
import { call } from '../engine/connection.ts'
import { confirmFirst, notify, useFeedback } from '../state/commands.ts'
import { useUnsentText } from '../state/unsent-text.ts'
import { useAction } from '../state/use-action.ts'
import { asksForMore, type Choice, isAboutThePlan } from './choices.ts'
import { useSettling } from './use-settling.ts'

interface Answering {
  /** What a button or its number does. */
  choose: (choice: Choice) => void
  send: (choice: Choice, member?: string) => void
  isSettling: boolean
  /** Keeps a card that has just taken the keyboard from answering to the rest of somebody's sentence. */
  hearKey: (key: string) => void
  /** The choice that is on its way to the engine. */
  sending?: Choice
  /** The choice that waits for its note, its member or its wishes. */
  writingFor?: Choice
  stopWriting: () => void
  note: string
  setNote: (note: string) => void
  refusal?: Refusal
  dismissRefusal: () => void
}

export function useAnswering(run: string, gate: Gate): Answering {
  const { isSettling, prolong } = useSettling()
  // Each edit of a plan opens its gate anew, and words about the plan must outlive that.
  const [note, setNote] = useUnsentText(
    isAboutThePlan(gate) ? `${gate.subject.kind} ${run} ${taskOfGate(gate)}` : `gate ${gate.id}`,
  )
  const [given, setGiven] = useState<Choice>()
  const [writingFor, setWritingFor] = useState<Choice>()
  const { start, busy, refusal, dismiss } = useAction(async (choice: Choice, words?: string, member?: string) => {
    if ((await answerOnce(gate.id, choice, words, member)) && words) setNote('')
  })

  const send = (choice: Choice, member?: string): void => {
    const words = choice.takesNote ? note.trim() : choice.note
    if (busy || (choice.takesNote === 'required' && !words)) return
    setGiven(choice)
    start(choice, words || undefined, member)
  }
  const choose = (choice: Choice): void => {
    if (isSettling) prolong()
    else if (asksForMore(choice)) setWritingFor(choice)
    else confirmFirst(choice.confirmation, () => send(choice))
  }
  const hearKey = (key: string): void => {
    if (isSettling && key.length === 1) prolong()
  }
  const stopWriting = (): void => setWritingFor(undefined)
  return {
    choose,
    send,
    isSettling,
    hearKey,
    sending: busy ? given : undefined,
    writingFor,
    stopWriting,
    note,
    setNote,
    refusal,
    dismissRefusal: () => refusal && dismiss(),
  }
}

/** Whether it was used. The engine takes the same answer twice in silence. To lose to another answer is news, but no fault. */
async function answerOnce(gate: string, { answer, wishes }: Choice, note?: string, member?: string): Promise<boolean> {
  // It was about what came before this answer.
  useFeedback.setState({ notice: undefined })
  try {
    await call('answerGate', { gate, answer, note, member, wishes })
    return true
  } catch (error) {
    if (Refusal.from(error).problems[0]?.message.key !== 'problem.gateClosed') throw error
    notify('ui.gate.overtaken')
    return false
  }
}
