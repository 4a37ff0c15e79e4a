import type { SessionList, SessionSummary } from '#shared/sessions.ts'

/**
 * The `count` families that were last active, from all sessions, newest first. Each session comes once, and has a
 * parent only if that leads to a root: logs can be copied, deleted, or name each other.
 */
export function newestFamilies(all: SessionSummary[], count: number): Pick<SessionList, 'sessions' | 'hasMore'> {
  const byId = new Map<string | null, SessionSummary>()
  for (const session of all) if (!byId.has(session.id)) byId.set(session.id, session)
  const roots = new Map<SessionSummary, SessionSummary>()

  function rootOf(session: SessionSummary): SessionSummary {
    const line = new Set<SessionSummary>()
    let top = session
    while (!roots.has(top)) {
      line.add(top)
      const parent = byId.get(top.parent)
      if (!parent || line.has(parent)) break
      top = parent
    }
    const root = roots.get(top) ?? top
    for (const one of line) roots.set(one, root)
    return root
  }

  const families = [...Map.groupBy(byId.values(), rootOf)]
  return {
    sessions: families
      .slice(0, count)
      .flatMap(([root, members]) => members.map((one) => (one === root ? { ...one, parent: null } : one))),
    hasMore: families.length > count,
  }
}
