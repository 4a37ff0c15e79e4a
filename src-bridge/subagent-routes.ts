// Applies the user's model rules to the subagents and teammates that DSH starts by itself. It never waits for an engine.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Catalogue, Route } from '#shared/dsh.ts'
import { routeForSubagent } from '#shared/models/choose.ts'
import { ruleFor } from '#shared/models/rules.ts'
import { harmless } from './harmless.ts'
import { type Agent, type Host, readCatalogue, rerouteSubagents, subagentName } from './host.ts'
import { readOrders } from './standing-orders.ts'

// A provider may ask the network for its models. A rule still holds without the list, exactly as it is written.
const CATALOGUE_LIMIT_MS = 2000

export function applyModelRules(host: Host): void {
  async function choose(agent: Agent, current: Route): Promise<Route | undefined> {
    const name = subagentName(host, agent)
    const rules = readOrders()?.rules
    if (!name || !rules || !ruleFor([name], rules)) return undefined
    const unlisted: Catalogue = { models: [], default: current }
    const catalogue = await Promise.race([readCatalogue(host), sleep(CATALOGUE_LIMIT_MS, unlisted, { ref: false })])
    return routeForSubagent(name, current, rules, catalogue)
  }
  rerouteSubagents(host, harmless('a model rule', choose))
}
