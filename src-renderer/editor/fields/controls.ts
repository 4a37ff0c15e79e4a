// One control for each type of field.
import type { ReactNode } from 'react'
import type { FieldType } from '#shared/plan/fields.ts'
import {
  EffortControl,
  KindControl,
  ModelControl,
  RouteControl,
  SwitchControl,
  TeamMemberControl,
  TeamRoleControl,
} from './choice-controls.tsx'
import type { ControlProps } from './control.ts'
import { TasksControl } from './tasks-control.tsx'
import { LineControl, ListControl, NameControl, RoleControl, TextControl } from './text-controls.tsx'

interface Control {
  View: (props: ControlProps) => ReactNode
  /** `half` of a form's row, a whole `row`, or as `tall` as its value, which a table's cell must open to show. */
  size: 'half' | 'row' | 'tall'
}

export const CONTROLS: Record<FieldType, Control | undefined> = {
  name: { View: NameControl, size: 'half' },
  line: { View: LineControl, size: 'row' },
  text: { View: TextControl, size: 'tall' },
  texts: { View: ListControl, size: 'tall' },
  code: { View: ListControl, size: 'tall' },
  switch: { View: SwitchControl, size: 'row' },
  kind: { View: KindControl, size: 'half' },
  role: { View: RoleControl, size: 'half' },
  teamMember: { View: TeamMemberControl, size: 'half' },
  teamRole: { View: TeamRoleControl, size: 'half' },
  tasks: { View: TasksControl, size: 'tall' },
  model: { View: ModelControl, size: 'row' },
  effort: { View: EffortControl, size: 'half' },
  route: { View: RouteControl, size: 'row' },
  // Chosen with the model.
  provider: undefined,
  // Set on the canvas.
  position: undefined,
}
