name: Set up
description: Gets Node and a display, then installs and builds.

inputs:
  allow-user-namespaces:
    description: Lifts Ubuntu's restriction on them, for the sandboxes of Chromium and DSH.
    default: 'true'

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 24
        cache: npm

    - if: runner.os == 'Linux' && inputs.allow-user-namespaces == 'true'
      shell: bash
      run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0

    - if: runner.os == 'Linux'
      shell: bash
      run: |
        Xvfb :99 -screen 0 1920x1080x24 > /dev/null 2>&1 &
        echo DISPLAY=:99 >> "$GITHUB_ENV"

    - shell: bash
      run: npm run setup
