import { Bug } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { errorText } from '#shared/problem.ts'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { useText } from '../text/use-text.ts'

interface CrashGuardProps {
  /** Going somewhere else clears the crash. */
  location: string
  children: ReactNode
}

interface CrashGuardState {
  location?: string
  detail?: string
}

/** A screen that fails to draw says so, and leaves the sidebar working. */
export class CrashGuard extends Component<CrashGuardProps, CrashGuardState> {
  override state: CrashGuardState = {}

  static getDerivedStateFromError(error: unknown): CrashGuardState {
    return { detail: errorText(error) }
  }

  static getDerivedStateFromProps({ location }: CrashGuardProps, state: CrashGuardState): CrashGuardState {
    return location === state.location ? state : { location, detail: undefined }
  }

  override render(): ReactNode {
    return this.state.detail === undefined ? this.props.children : <Crash detail={this.state.detail} />
  }
}

function Crash({ detail }: { detail: string }): ReactNode {
  const { t } = useText()
  return (
    <EmptyState icon={Bug} title={t('ui.crash.title')} hint={t('ui.crash.text', { detail })}>
      <Button onClick={() => location.reload()}>{t('ui.crash.reload')}</Button>
    </EmptyState>
  )
}
