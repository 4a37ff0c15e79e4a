// What a DSH can do for us, capability by capability.
import { EXTRAS, type HostInfo } from '#shared/bridge-protocol.ts'
import type { DoctorFinding } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { faulty, sound } from './findings.ts'

/** By the host calls that each rests on. Without any one of them, the bridge starts no member and no check. */
const ESSENTIALS = [
  ['sessions', /^agent/],
  ['tools', /^tools\./],
  ['instructions', /^systemPrompt\./],
  ['shell', /^shell\.execute/],
  ['confinement', /sandbox/],
] as const

export function checkCapabilities({ missing, opensSessions, extras }: HostInfo, tested: string): DoctorFinding {
  const mend = message('dsh.doctor.capabilities.mend', { tested })
  const essentials = ESSENTIALS.map(([id, calls]) => {
    const name = message(`dsh.doctor.can.${id}`)
    const lacking = missing.filter((call) => calls.test(call))
    if (lacking.length === 0) return sound(id, name)
    return { id, ok: false, summary: message('dsh.doctor.capabilities.lacks', { name, missing: lacking }) }
  })
  const told = EXTRAS.map((id) => [id, extras[id]] as const)
  const features = [['links', opensSessions] as const, ...told].map(([id, works]) => {
    const name = message(`dsh.doctor.can.${id}`)
    if (works) return sound(id, name)
    const summary = message('dsh.doctor.capabilities.off', { name, effect: message(`dsh.doctor.without.${id}`) })
    return { ...faulty(id, summary, message('dsh.doctor.capabilities.optional')), optional: true }
  })
  const whole =
    missing.length === 0
      ? sound('capabilities', message('dsh.doctor.capabilities.ok'))
      : faulty('capabilities', message('dsh.doctor.capabilities.missing', { missing }), mend)
  return { ...whole, parts: [...essentials, ...features] }
}
