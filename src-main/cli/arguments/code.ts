export function addCodeCommands(): void {}
