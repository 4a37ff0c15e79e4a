export async function search(..._: unknown[]): Promise<void> {}
