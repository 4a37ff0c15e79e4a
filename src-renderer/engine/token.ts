// `serve` prints an address like `/#token=…&/runs/1`. The token is kept for this tab and leaves the address bar.

const STORAGE_KEY = 'token'

/** Says whether the address held a token that this tab did not have. */
export function adoptToken(): boolean {
  const [, token, route] = /^#token=([^&]*)&?(.*)$/.exec(location.hash) ?? []
  if (token === undefined) return false
  const isNew = token !== storedToken()
  sessionStorage.setItem(STORAGE_KEY, token)
  history.replaceState(null, '', `#${route || '/'}`)
  return isNew
}

export function storedToken(): string | undefined {
  return sessionStorage.getItem(STORAGE_KEY) || undefined
}
