// What follows when the page or the engine dies.
import { app, dialog } from 'electron'
import { errorText } from '#shared/problem.ts'
import { countCrashes } from './crashes.ts'
import { problemsOf } from './engine-thread.ts'
import { say, t } from './text.ts'
import type { AppWindow } from './window.ts'

/** The page comes back where it was. Runs never notice, since the engine is not in its process. */
export function recoverPage({ native }: AppWindow): void {
  const mayTryAgain = countCrashes()
  const reload = (): void => void (native.isDestroyed() || native.webContents.reload())

  async function askToReload(detail: string): Promise<void> {
    const { response } = await dialog.showMessageBox({
      type: 'error',
      message: t('host.pageStoppedTitle'),
      detail: t('host.pageStopped', { detail }),
      buttons: [t('host.menu.reload'), t('host.menu.quit')],
      cancelId: 0,
      noLink: true,
    })
    if (response === 0) reload()
    else app.quit()
  }

  native.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return
    // Not from inside the event, while Chromium is still clearing up the old process.
    if (mayTryAgain()) setImmediate(reload)
    else askToReload(reason).catch(console.error)
  })
}

export function explainEngineFailure(cause: unknown, dataFolder: string): void {
  // A refusal names its own way out.
  const refusal = problemsOf(cause)?.map((problem) => say(problem.message))
  if (refusal) dialog.showErrorBox(t('ui.connection.cannotOpen'), refusal.join('\n'))
  else
    dialog.showErrorBox(t('host.engineStoppedTitle'), t('host.engineStopped', { detail: errorText(cause), dataFolder }))
  app.exit(1)
}
