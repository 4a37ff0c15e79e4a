// What a run that began as a goal was staged under, besides its plan.
import type { Message } from '../i18n/message.ts'
import type { Plan } from '../plan/plan.ts'

export const TIERS = ['quick', 'standard', 'strict'] as const
export type Tier = (typeof TIERS)[number]

export const ATTACHMENT_LIMITS = { files: 20, bytes: 10_000_000 } as const

export interface SectionRule {
  /** Its heading starts with one of these. */
  heading: string[]
  /** Some entry in it has a value under one of these labels. */
  column?: string[]
  /** Each entry in it is a constraint, which some task must cover. */
  covered?: boolean
}

/** What an artifact must hold before its task is accepted. */
export interface ArtifactRule {
  name: string
  sections: SectionRule[]
}

/** The lasting team that a run started from, as it was then. */
export interface CharteredTeam {
  id: string
  name: string
  purpose: string
  /** The name of the member who is the run's captain. */
  lead?: string
  /** By the name that each has in the run. */
  profiles: Record<string, string>
}

export interface Charter {
  team?: CharteredTeam
  template?: string
  profile?: string
  tier?: Tier
  /** Why that tier. */
  reasons?: Message[]
  /** In order, with those that have no task yet. */
  phases?: string[]
  artifactRules?: ArtifactRule[]
  /** The most that a planning task may add. */
  quota?: { tasks?: number; acceptance?: number }
  artifactsOnly?: boolean
  /** The paths of our copies. */
  attachments?: string[]
  /** A template with blanks, for the captain to fill. */
  draft?: Plan
}
