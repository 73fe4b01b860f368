import { Tab, Tabs } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { useSlot, useUrlState } from '#desktop/renderer/kit.ts';
import { treasuryTabs } from './slots.ts';
import './treasury.css';

const View = Type.Object({ tab: Type.String() });

export function TreasuryScreen(): ReactNode {
  const tabs = useSlot(treasuryTabs);
  const [view] = useUrlState(View);
  const navigate = useNavigate();
  const current = tabs.find(({ id }) => id === view.tab) ?? tabs[0];
  return (
    <Tabs
      id="treasury"
      className="treasury"
      animate={false}
      renderActiveTabPanelOnly
      selectedTabId={current?.id}
      // The filters in the address belong to the tab that is left.
      onChange={(tab) => void navigate({ href: `/admin/kasse?tab=${tab}` })}
    >
      {tabs.map(({ id, title, Content }) => (
        <Tab key={id} id={id} title={title} panel={<Content />} />
      ))}
    </Tabs>
  );
}
