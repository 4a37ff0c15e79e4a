// The API's methods for the work between runs.
import { boardInputs, type BoardOutputs } from './board.ts'
import { cycleInputs, type CycleOutputs } from './cycles.ts'
import { deepDiveInputs, type DeepDiveOutputs } from './deep-dive.ts'
import { insightInputs, type InsightOutputs } from './insights.ts'
import { libraryInputs, type LibraryOutputs } from './library.ts'
import { recordInputs, type RecordOutputs } from './records.ts'
import { roomInputs, type RoomOutputs } from './rooms.ts'
import { teamInputs, type TeamOutputs } from './teams.ts'

export const workbenchInputs = {
  ...recordInputs,
  ...boardInputs,
  ...cycleInputs,
  ...insightInputs,
  ...libraryInputs,
  ...roomInputs,
  ...teamInputs,
  ...deepDiveInputs,
}

export type WorkbenchOutputs = RecordOutputs &
  BoardOutputs &
  CycleOutputs &
  InsightOutputs &
  LibraryOutputs &
  RoomOutputs &
  TeamOutputs &
  DeepDiveOutputs
