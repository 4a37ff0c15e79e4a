import { clsx } from 'clsx'
import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

const LOOKS = {
  plain: 'border-edge bg-card hover:bg-hover',
  primary: 'border-active bg-active text-on-active hover:brightness-95',
  danger: 'border-bad bg-bad text-on-active hover:brightness-95',
  quiet: 'border-transparent text-muted hover:bg-hover hover:text-ink',
}

export interface ButtonProps extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS
  icon?: LucideIcon
  /** Ignores clicks but keeps the keyboard's focus, which `disabled` would drop. */
  busy?: boolean
}

export function Button({ look = 'plain', icon: Icon, busy, className, children, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      {...props}
      aria-disabled={busy || props['aria-disabled'] || undefined}
      onClick={busy ? (event) => event.preventDefault() : props.onClick}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:opacity-50',
        children === undefined ? 'size-7' : 'h-8 px-3',
        LOOKS[look],
        className,
      )}
    >
      {busy ? <LoaderCircle aria-hidden className="motion-safe:animate-spin" /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  )
}

export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="quiet" aria-label={label} title={label} {...props} />
}
