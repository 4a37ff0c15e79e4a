// Answers the preload. This is the other half of `DesktopApi`.
import type { MessagePort } from 'node:worker_threads'
import {
  dialog,
  ipcMain,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  type MessagePortMain,
  type OpenDialogOptions,
} from 'electron'
import { IPC } from '#shared/api/desktop-ipc.ts'
import type { EngineThread } from './engine-thread.ts'
import { PAGE_ORIGIN } from './page-scheme.ts'
import type { AppWindow } from './window.ts'

export function answerPage(window: AppWindow, engine: EngineThread): void {
  const { native } = window
  const isOurPage = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    !native.isDestroyed() &&
    sender === native.webContents &&
    senderFrame?.parent === null &&
    senderFrame.origin === PAGE_ORIGIN

  const choose = async (event: IpcMainInvokeEvent, options: OpenDialogOptions): Promise<string | undefined> => {
    if (!isOurPage(event)) throw new Error('Only the app’s own page may open a dialog')
    const { canceled, filePaths } = await dialog.showOpenDialog(native, options)
    return canceled ? undefined : filePaths[0]
  }

  ipcMain.on(IPC.openChannel, (event) => {
    const [port] = event.ports
    if (port && isOurPage(event)) relay(port, engine.connect())
    else port?.close()
  })
  ipcMain.on(IPC.comeForward, (event) => isOurPage(event) && window.comeForward())
  ipcMain.on(IPC.drawn, (event) => isOurPage(event) && window.emit('drawn'))
  ipcMain.handle(IPC.chooseFolder, (event) => choose(event, { properties: ['openDirectory', 'createDirectory'] }))
  ipcMain.handle(IPC.choosePlanFile, (event, startIn: unknown) =>
    choose(event, {
      properties: ['openFile'],
      filters: [{ name: 'YAML, JSON', extensions: ['yaml', 'yml', 'json'] }],
      ...(typeof startIn === 'string' && { defaultPath: startIn }),
    }),
  )
}

/** Electron's ports cannot be handed to a worker thread, so messages are passed from one kind to the other. */
function relay(page: MessagePortMain, engine: MessagePort): void {
  page.on('message', ({ data }) => engine.postMessage(data))
  engine.on('message', (data) => page.postMessage(data))
  page.once('close', () => engine.close())
  engine.once('close', () => page.close())
  page.start()
}
