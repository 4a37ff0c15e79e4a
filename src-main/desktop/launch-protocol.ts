// What the command line and the Electron process that it starts say to each other.

/** `--route=/demo` opens the page at `#/demo`. */
export const ROUTE_SWITCH = 'route'

/** Printed on stdout once the page has loaded. An Electron that fails before it is a failed launch. */
export const WINDOW_OPENED = 'dsh-control-room: window opened'

/** The command passes these on, and the app then quits without asking. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export const SELF_TEST_SWITCH = 'self-test'
export const SELF_TEST_LIMIT_MS = 60_000
export const SELF_TEST_STEPS = ['window', 'engine', 'page', 'search'] as const
export type SelfTestStep = (typeof SELF_TEST_STEPS)[number]

/** Starts the line of stdout that holds the `Verdict`, as JSON. */
export const VERDICT_MARK = 'dsh-control-room: self-test '

export interface Verdict {
  passed: boolean
  /** Its version. */
  electron?: string
  /** Up to the first that failed. */
  steps: { step: SelfTestStep; failure?: string }[]
}
