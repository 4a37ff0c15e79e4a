export function addTemplateCommands(): void {}
