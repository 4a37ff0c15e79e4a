// The screens that the sidebar and the palette lead to.
import {
  BookOpen,
  ChartLine,
  type LucideIcon,
  MessagesSquare,
  RefreshCw,
  Settings,
  SquareKanban,
  Users,
} from 'lucide-react'

const ICONS = {
  board: SquareKanban,
  cycles: RefreshCw,
  sessions: MessagesSquare,
  team: Users,
  library: BookOpen,
  insights: ChartLine,
  settings: Settings,
}

export interface Place {
  screen: keyof typeof ICONS
  icon: LucideIcon
}

const placesOf = (...screens: Place['screen'][]): Place[] => screens.map((screen) => ({ screen, icon: ICONS[screen] }))

export const DAILY_PLACES = placesOf('board', 'cycles', 'sessions')
export const SETUP_PLACES = placesOf('team', 'library', 'insights', 'settings')
