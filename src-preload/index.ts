// All that the page may ask of the desktop. The port stays here, since the context bridge cannot carry one.
import { contextBridge, ipcRenderer } from 'electron'
import { IPC } from '#shared/api/desktop-ipc.ts'
import type { DesktopApi } from '#shared/api/desktop.ts'

// A port that nothing refers to is collected, which closes it.
const openPorts = new Set<MessagePort>()

const desktop: DesktopApi = {
  openChannel(onMessage, onClose) {
    const { port1: ours, port2: theirs } = new MessageChannel()
    openPorts.add(ours)
    ours.addEventListener('message', (event) => onMessage(event.data))
    ours.addEventListener('close', () => {
      openPorts.delete(ours)
      onClose()
    })
    ours.start()
    ipcRenderer.postMessage(IPC.openChannel, null, [theirs])
    return (data) => ours.postMessage(data)
  },
  chooseFolder: () => ipcRenderer.invoke(IPC.chooseFolder),
  choosePlanFile: (startIn) => ipcRenderer.invoke(IPC.choosePlanFile, startIn),
  comeForward: () => ipcRenderer.send(IPC.comeForward),
  reportDrawn: () => ipcRenderer.send(IPC.drawn),
}

ipcRenderer.on(IPC.goTo, (_event, route: string) => (location.hash = route))

contextBridge.exposeInMainWorld('desktop', desktop)
