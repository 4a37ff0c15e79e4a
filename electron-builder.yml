# The installers. docs/contributing.md has the command.
appId: app.dsh-control-room # The same as in src-main/desktop/main.ts, or Windows shows no notification.
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icons/icon.png
publish: null

# Workers, better-sqlite3, the bridge and the demo's project all need real files, which leaves an archive little to hold.
asar: false
files:
  - out
  - '!out/stamp'
  - '!node_modules/better-sqlite3/{deps,src}'
# Not under `files`, which drops every pnpm-lock.yaml, and so the demo's DSH.
extraResources:
  - { from: resources, to: app/resources }
# better-sqlite3 ships Node-API builds, which Electron loads as they are.
npmRebuild: false

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

mac:
  target: { target: dmg, arch: [arm64, x64] }
  category: public.app-category.developer-tools
  # Signed ad hoc. The hardened runtime would refuse libraries that are signed so.
  identity: '-'
  hardenedRuntime: false

win:
  target: nsis

linux:
  # No AppImage: it can install no AppArmor profile, so on Ubuntu 24.04 it runs only without Chromium's sandbox.
  target: deb
  category: Development
  maintainer: The DSH Control Room contributors
  # `dsh-control-room` is the command line.
  executableName: dsh-control-room-app
  # A dock finds the window's icon and badge by `desktopName` in package.json.
  syncDesktopName: true

deb:
  appArmorProfile: scripts/apparmor-profile
  recommends: [git]
