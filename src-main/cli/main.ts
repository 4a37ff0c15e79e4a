// The command line. Nothing of the engine loads before the arguments are known, so `--help` is quick.
import { systemLocale } from '../system-locale.ts'
import { addAppCommands } from './arguments/app.ts'
import { addDataCommands } from './arguments/data.ts'
import { addModelCommands } from './arguments/models.ts'
import { addPlanCommands } from './arguments/plans.ts'
import { addReadingCommands } from './arguments/reading.ts'
import { addRunCommands } from './arguments/runs.ts'
import { addSetupCommands } from './arguments/setup.ts'
import { addTemplateCommands } from './arguments/templates.ts'
import { helpInChinese } from './help-in-chinese.ts'
import { program } from './program.ts'

addAppCommands()

program.commandsGroup('Runs:')
addPlanCommands()
addRunCommands()

program.commandsGroup('Reading:')
addReadingCommands()

program.commandsGroup('Setting up:')
addSetupCommands()
addTemplateCommands()
addModelCommands()

program.commandsGroup('Your data:')
addDataCommands()

if (systemLocale().startsWith('zh')) helpInChinese(program)

// Not awaited: a top-level `await` in any entry point makes the bundler split the engine into a hundred files.
void program.parseAsync()
