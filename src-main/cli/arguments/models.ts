export function addModelCommands(): void {}
