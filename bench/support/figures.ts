export interface Figure {
  name: string
  value: number
  unit: 'ms' | 'kB' | 'calls' | 'fps' | '× floor' | '×' | 'MB' | '%' | 'processes' | 'sessions'
  /** What all of Chromium's processes spent. Other work on the machine changes this far less than it does `value`. */
  cpuMs?: number
  /** The most that will do, or for frames a second the least. */
  goal?: number
}

const DECIMALS: Record<Figure['unit'], number> = {
  ms: 0,
  kB: 1,
  calls: 2,
  fps: 0,
  '× floor': 2,
  '×': 2,
  MB: 0,
  '%': 1,
  processes: 1,
  sessions: 0,
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN
}

export function p95(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)] ?? Number.NaN
}

export async function timeOf(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await act()
  return performance.now() - start
}

/** One after another, so that they do not compete. */
export async function repeat<Sample>(times: number, take: (round: number) => Promise<Sample>): Promise<Sample[]> {
  const samples: Sample[] = []
  for (let round = 0; round < times; round++) samples.push(await take(round))
  return samples
}

/** In Markdown, as docs/performance.md holds it. */
export function tableOf(figures: readonly Figure[]): string {
  const head = ['Figure', 'Measured', 'Browser CPU', 'Goal', 'Verdict']
  const rows = [head, ...figures.map(cellsOf)]
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n')
}

function cellsOf({ name, value, unit, cpuMs, goal }: Figure): string[] {
  const measured = [
    name,
    `${value.toFixed(DECIMALS[unit])} ${unit}`,
    cpuMs === undefined ? '' : `${cpuMs.toFixed(0)} ms`,
  ]
  if (goal === undefined) return [...measured, '', '']
  const [sign, isMet] = unit === 'fps' ? ['≥', value >= goal] : ['≤', value <= goal]
  return [...measured, `${sign} ${goal}`, isMet ? 'met' : 'MISSED']
}
