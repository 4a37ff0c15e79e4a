import type { DoctorFinding } from '#shared/dsh.ts'
import type { Message } from '#shared/i18n/message.ts'

export const sound = (id: string, summary: Message): DoctorFinding => ({ id, ok: true, summary })
export const faulty = (id: string, summary: Message, mend: Message): DoctorFinding => ({ id, ok: false, summary, mend })
