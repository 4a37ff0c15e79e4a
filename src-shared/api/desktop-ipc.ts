// The IPC channels between the preload and the desktop host.

export const IPC = {
  /** Carries a message port, which the host joins to the engine. */
  openChannel: 'open-channel',
  chooseFolder: 'choose-folder',
  choosePlanFile: 'choose-plan-file',
} as const
