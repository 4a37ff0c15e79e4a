// What an audit or an import came to, in the same words for the app and the command line.
import type { Translator } from '../i18n/translate.ts'
import type { Audit, Difference, Imported } from './deep-dive.ts'

export function describeAudit({ t }: Translator, { runs, records, differences, backup }: Audit): string[] {
  const mended = differences.filter(({ isMended }) => isMended).length
  const counts = {
    runs: t('transfer.count.runs', { count: runs }),
    records: t('transfer.count.records', { count: records }),
    differ: differences.length,
    mended,
  }
  const verdict = t(differences.length === 0 ? 'audit.same' : 'audit.differ', counts)
  return backup ? [verdict, t('transfer.backup', { file: backup })] : [verdict]
}

export function describeDifference({ t }: Translator, { kind, id, fault, fields }: Difference): string {
  return t(`audit.fault.${fault}`, { kind, id, fields })
}

export function describeImport({ t }: Translator, { added, kept, held, renamed, backup }: Imported): string[] {
  const counts = Object.entries(added)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => t(`transfer.count.${what as keyof Imported['added']}`, { count }))
  return [
    counts.length > 0 ? t('transfer.added', { counts }) : t('transfer.nothingNew'),
    held.length > 0 && t('transfer.held', { held }),
    renamed.length > 0 && t('transfer.renamed', { renamed }),
    kept.length > 0 && t('transfer.kept', { kept }),
    t('transfer.backup', { file: backup }),
  ].filter((line) => line !== false)
}
