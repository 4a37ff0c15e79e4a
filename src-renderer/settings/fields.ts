// Reads the settings schema into what the screen needs, so that a new setting needs no code here.
import * as z from 'zod'
import { required } from '#shared/run/lookup.ts'
import { type SettingMeta, settingMeta, type Settings, settingsSchema } from '#shared/settings.ts'

export type SettingName = keyof Settings

/** Every value of every setting that is a choice. Each must have a label, or the types fail. */
export type Choice = {
  [Name in SettingName]: string extends Settings[Name] ? never : Extract<Settings[Name], string>
}[SettingName]

export interface SettingField extends SettingMeta {
  name: SettingName
  choices: Choice[]
  minimum?: number
  maximum?: number
}

export interface ControlProps {
  field: SettingField
  label: string
  value: Settings[SettingName]
  isRefused: boolean
  onSave: (value: unknown) => void
}

function describe(name: SettingName): SettingField {
  const schema = settingsSchema.shape[name]
  const { enum: choices = [], minimum, maximum } = z.toJSONSchema(schema)
  const meta = required(settingMeta.get(schema), `a section and a control for ${name}`)
  return { ...meta, name, choices: choices as Choice[], minimum, maximum }
}

let described: Map<SettingMeta['section'], SettingField[]> | undefined

/** Not worked out as the page loads, which it would hold up. */
export function fieldsBySection(): Map<SettingMeta['section'], SettingField[]> {
  return (described ??= Map.groupBy(settingsSchema.keyof().options.map(describe), ({ section }) => section))
}
