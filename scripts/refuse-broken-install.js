// To build a git URL, npm runs a second `npm install` in a temporary clone. That one inherits `--global`, so it puts
// a link to the clone in place of the package. npm then deletes the clone, and reports success.
const { _PACOTE_NO_PREPARE_: isFromGit, npm_config_global, npm_config_location, npm_config_install_links } = process.env
const isGlobal = npm_config_global === 'true' || npm_config_location === 'global'

if (isFromGit && isGlobal && npm_config_install_links !== 'true') {
  console.error('npm would leave a broken link here. Run the same command again with --install-links.')
  process.exitCode = 1
}
