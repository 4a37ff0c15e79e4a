// Files that hold credentials by convention. They never land, whatever a task's scope says.

const SAMPLE = /\.(example|sample|template|tmpl|dist|defaults|pub)(\.|$)/
const SECRET_NAMES = [
  /^\.env(\..+)?$/,
  /^id_(rsa|dsa|ecdsa|ed25519)([_.-].*)?$/,
  /\.(pem|key|p12|pfx|jks|keystore|ppk)$/,
  /^[._](netrc|pypirc|pgpass|git-credentials)$/,
  /^\.?(secrets|credentials)\.(json|ya?ml|toml|env)$/,
]
const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg)\//
/** A folder called `secrets` may as well hold the code that handles them, so only data files in it count. */
const DATA_IN_SECRETS_FOLDER = /(^|\/)\.?secrets\/(.*\/)?([^./]+|[^/]+\.(txt|json|ya?ml|toml|env|ini))$/

export function isSecretFile(path: string): boolean {
  const lowered = path.toLowerCase()
  const name = lowered.slice(lowered.lastIndexOf('/') + 1)
  if (SAMPLE.test(name)) return false
  return (
    SECRET_NAMES.some((pattern) => pattern.test(name)) ||
    SECRET_FOLDER.test(lowered) ||
    DATA_IN_SECRETS_FOLDER.test(lowered)
  )
}
