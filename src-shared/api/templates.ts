// The API's methods for templates.
export const templateInputs = {}

export type TemplateOutputs = Record<never, never>
