// What the preload offers the page as `window.desktop`. It is absent under `serve`.

export interface DesktopApi {
  /** Opens a fresh channel to the engine and returns its `send`. `onClose` fires if the engine goes away. */
  openChannel: (onMessage: (data: unknown) => void, onClose: () => void) => (data: unknown) => void
  /** Native dialogs. Undefined when cancelled. */
  chooseFolder: () => Promise<string | undefined>
  choosePlanFile: (startIn: string) => Promise<string | undefined>
  /** Shows and raises the window, also from the tray. */
  comeForward: () => void
  /** The engine's first answer is on screen. */
  reportDrawn: () => void
}
