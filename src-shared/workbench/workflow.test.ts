import { expect, test } from 'vitest'
import { planOfWorkflow } from './workflow.ts'

test.each([
  ['Markdown', '# Release\nIntro\n- [x] Agree\n- [ ] Write notes @Docs\n  - for a@b\n\n## Then\n- Tag', '\n'],
  ['numbers, from Windows', '1. [X] Agree\n2) Write notes @docs \n   - for a@b\n3、Tag\n', '\r\n'],
])('a checklist in %s becomes a chain of its open steps', (_, text, newline) => {
  expect(planOfWorkflow({ title: '发布', text: text.replaceAll('\n', newline) })).toMatchObject({
    goal: '发布',
    members: [{ role: 'docs' }, { role: 'engineer' }],
    tasks: [
      { id: 'step-1', title: 'Write notes', description: '- for a@b', role: 'docs', dependsOn: [] },
      { id: 'step-2', title: 'Tag', role: 'engineer', dependsOn: ['step-1'] },
    ],
  })
})
