// The IPC channels between the preload and the desktop host.

export const IPC = {
  /** Carries a message port, which the host joins to the engine. */
  openChannel: 'open-channel',
  chooseFolder: 'choose-folder',
  choosePlanFile: 'choose-plan-file',
  comeForward: 'come-forward',
  drawn: 'drawn',
  /** The only one from the host to the page. It carries a route. */
  goTo: 'go-to',
} as const
