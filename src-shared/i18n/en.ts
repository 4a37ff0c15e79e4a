import board from '#resources/locales/en/board.json' with { type: 'json' }
import captain from '#resources/locales/en/captain.json' with { type: 'json' }
import changes from '#resources/locales/en/changes.json' with { type: 'json' }
import cli from '#resources/locales/en/cli.json' with { type: 'json' }
import code from '#resources/locales/en/code.json' with { type: 'json' }
import conversation from '#resources/locales/en/conversation.json' with { type: 'json' }
import cycles from '#resources/locales/en/cycles.json' with { type: 'json' }
import deepDive from '#resources/locales/en/deep-dive.json' with { type: 'json' }
import dsh from '#resources/locales/en/dsh.json' with { type: 'json' }
import editor from '#resources/locales/en/editor.json' with { type: 'json' }
import engine from '#resources/locales/en/engine.json' with { type: 'json' }
import host from '#resources/locales/en/host.json' with { type: 'json' }
import insights from '#resources/locales/en/insights.json' with { type: 'json' }
import library from '#resources/locales/en/library.json' with { type: 'json' }
import mirror from '#resources/locales/en/mirror.json' with { type: 'json' }
import models from '#resources/locales/en/models.json' with { type: 'json' }
import records from '#resources/locales/en/records.json' with { type: 'json' }
import rooms from '#resources/locales/en/rooms.json' with { type: 'json' }
import sessions from '#resources/locales/en/sessions.json' with { type: 'json' }
import settings from '#resources/locales/en/settings.json' with { type: 'json' }
import team from '#resources/locales/en/team.json' with { type: 'json' }
import teams from '#resources/locales/en/teams.json' with { type: 'json' }
import templates from '#resources/locales/en/templates.json' with { type: 'json' }
import ui from '#resources/locales/en/ui.json' with { type: 'json' }

export const en = {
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
