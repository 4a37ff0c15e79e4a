// The machinery, out of the everyday way. Only the block that is open reads anything.
import { BellRing, Database, Lightbulb, ListChecks, Route, Rss, Users, X } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect } from 'react'
import { create } from 'zustand'
import { IconButton } from '../../components/button.tsx'
import { DialogFrame } from '../../components/dialog-frame.tsx'
import { useLocation } from '../../state/navigation.ts'
import { useText } from '../../text/use-text.ts'
import { Registry } from './registry.tsx'
import { Routing } from './routing.tsx'
import { Storage } from './storage.tsx'
import { Subscriptions } from './subscriptions.tsx'
import { Suggestions } from './suggestions.tsx'
import { Verification } from './verification.tsx'
import { Wakes } from './wakes.tsx'

const BLOCKS = [
  { name: 'registry', Icon: Users, Block: Registry },
  { name: 'wakes', Icon: BellRing, Block: Wakes },
  { name: 'storage', Icon: Database, Block: Storage },
  { name: 'routing', Icon: Route, Block: Routing },
  { name: 'verification', Icon: ListChecks, Block: Verification },
  { name: 'suggestions', Icon: Lightbulb, Block: Suggestions },
  { name: 'subscriptions', Icon: Rss, Block: Subscriptions },
] as const

const LOOKS = {
  scrim: 'z-30',
  box: 'fixed inset-y-0 right-0 z-30 flex w-240 max-w-full flex-col border-l border-edge bg-page shadow-xl',
  title: 'border-b px-4 py-3 text-title font-semibold',
}

const useLastBlock = create<{ block: string }>(() => ({ block: BLOCKS[0].name }))

export default function Drawer({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useText()
  const { block } = useLastBlock()
  // It would hide the screen that a link or a key has led to.
  useEffect(() => useLocation.subscribe(onClose), [onClose])
  return (
    <DialogFrame title={t('deepDive.title')} looks={LOOKS} onClose={onClose}>
      <Tabs.Root
        orientation="vertical"
        value={block}
        onValueChange={(chosen) => useLastBlock.setState({ block: chosen })}
        className="flex min-h-0 grow max-md:flex-col"
      >
        <Tabs.List
          aria-label={t('deepDive.blocks')}
          className="flex shrink-0 gap-0.5 bg-shade p-2 max-md:flex-wrap md:w-44 md:flex-col md:border-r"
        >
          {BLOCKS.map(({ name, Icon }) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover aria-selected:bg-hover aria-selected:font-medium"
            >
              <Icon aria-hidden className="text-muted" />
              {t(`deepDive.${name}.title`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {BLOCKS.map(({ name, Block }) => (
          <Tabs.Content
            key={name}
            value={name}
            className="relative min-w-0 grow space-y-5 overflow-y-auto p-5 -outline-offset-2"
          >
            <header>
              <h2 className="text-title font-semibold">{t(`deepDive.${name}.title`)}</h2>
              <p className="text-muted">{t(`deepDive.${name}.lead`)}</p>
            </header>
            <Block />
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <IconButton icon={X} label={t('ui.common.dismiss')} className="absolute top-2.5 right-3" onClick={onClose} />
    </DialogFrame>
  )
}
