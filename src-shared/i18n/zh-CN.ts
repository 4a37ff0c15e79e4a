import board from '#resources/locales/zh-CN/board.json' with { type: 'json' }
import captain from '#resources/locales/zh-CN/captain.json' with { type: 'json' }
import changes from '#resources/locales/zh-CN/changes.json' with { type: 'json' }
import cli from '#resources/locales/zh-CN/cli.json' with { type: 'json' }
import code from '#resources/locales/zh-CN/code.json' with { type: 'json' }
import conversation from '#resources/locales/zh-CN/conversation.json' with { type: 'json' }
import cycles from '#resources/locales/zh-CN/cycles.json' with { type: 'json' }
import deepDive from '#resources/locales/zh-CN/deep-dive.json' with { type: 'json' }
import dsh from '#resources/locales/zh-CN/dsh.json' with { type: 'json' }
import editor from '#resources/locales/zh-CN/editor.json' with { type: 'json' }
import engine from '#resources/locales/zh-CN/engine.json' with { type: 'json' }
import host from '#resources/locales/zh-CN/host.json' with { type: 'json' }
import insights from '#resources/locales/zh-CN/insights.json' with { type: 'json' }
import library from '#resources/locales/zh-CN/library.json' with { type: 'json' }
import mirror from '#resources/locales/zh-CN/mirror.json' with { type: 'json' }
import models from '#resources/locales/zh-CN/models.json' with { type: 'json' }
import records from '#resources/locales/zh-CN/records.json' with { type: 'json' }
import rooms from '#resources/locales/zh-CN/rooms.json' with { type: 'json' }
import sessions from '#resources/locales/zh-CN/sessions.json' with { type: 'json' }
import settings from '#resources/locales/zh-CN/settings.json' with { type: 'json' }
import team from '#resources/locales/zh-CN/team.json' with { type: 'json' }
import teams from '#resources/locales/zh-CN/teams.json' with { type: 'json' }
import templates from '#resources/locales/zh-CN/templates.json' with { type: 'json' }
import ui from '#resources/locales/zh-CN/ui.json' with { type: 'json' }

export const zhCN = {
  ...board,
  ...captain,
  ...changes,
  ...cli,
  ...code,
  ...conversation,
  ...cycles,
  ...deepDive,
  ...dsh,
  ...editor,
  ...engine,
  ...host,
  ...insights,
  ...library,
  ...mirror,
  ...models,
  ...records,
  ...rooms,
  ...sessions,
  ...settings,
  ...team,
  ...teams,
  ...templates,
  ...ui,
}
