// Small projects that are installed by the real npm and pip, with no registry to ask.

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`

const MANIFEST = { name: 'greeter', version: '1.0.0', dependencies: { shout: 'file:vendor/shout' } }

/** Its test passes only with the dependency installed and a copy of the ignored `.env`. */
export const NPM_PROJECT: Record<string, string> = {
  '.gitignore': 'node_modules\n.env\n',
  '.npmrc': 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\n',
  'package.json': json({ ...MANIFEST, scripts: { test: 'node --env-file=.env --test' } }),
  'package-lock.json': json({
    name: MANIFEST.name,
    version: MANIFEST.version,
    lockfileVersion: 3,
    requires: true,
    packages: {
      '': MANIFEST,
      'node_modules/shout': { resolved: 'vendor/shout', link: true },
      'vendor/shout': { version: '1.0.0' },
    },
  }),
  'vendor/shout/package.json': json({ name: 'shout', version: '1.0.0' }),
  'vendor/shout/index.js': 'module.exports = (words) => words.toUpperCase()\n',
  'greet.js': "module.exports = () => require('shout')(process.env.GREETING)\n",
  'greet.test.js': `const test = require('node:test')
test('greets', ({ assert }) => assert.match(require('./greet.js')(), /^HELLO/))
`,
}

/** While the home folder has this file, an install stays under way. */
export const HOLD_BUILD = 'hold-build'

/** Makes the wheel of an editable install, as setuptools would if it could be fetched. */
const BUILD_BACKEND = `import os, time, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    while os.path.exists(os.path.expanduser("~/${HOLD_BUILD}")):
        time.sleep(0.05)
    name, info = "tally-1.0-py3-none-any.whl", "tally-1.0.dist-info"
    with zipfile.ZipFile(os.path.join(wheel_directory, name), "w") as wheel:
        wheel.writestr("tally.pth", os.path.abspath("src") + "\\n")
        wheel.writestr(info + "/METADATA", "Metadata-Version: 2.1\\nName: tally\\nVersion: 1.0\\n")
        wheel.writestr(info + "/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(info + "/RECORD", "")
    return name
`

/** Its test fails until `RATE` is 2, and prints which Python ran it on which code. */
export const PYTHON_PROJECT: Record<string, string> = {
  '.gitignore': '.venv\n__pycache__\n',
  'pyproject.toml': `[build-system]
requires = []
build-backend = "backend"
backend-path = ["tools"]

[project]
name = "tally"
version = "1.0"
`,
  'tools/backend.py': BUILD_BACKEND,
  'src/tally/__init__.py': 'RATE = 1\n',
  'test_tally.py': `import sys, unittest, tally

class Rate(unittest.TestCase):
    def test_rate(self):
        print(f"environment <{sys.prefix}> imported <{tally.__file__}>")
        self.assertEqual(tally.RATE, 2)
`,
}

export const OFFLINE_PIP = '[global]\nno-index = true\ndisable-pip-version-check = true\n'
