import clsx from "clsx";
import { useTranslations } from "next-intl";
import { Tabs } from "radix-ui";
import { use, useState } from "react";
import { changeAddress, useAddress } from "@/components/ui/use-address";
import { TabShownContext, useDocument } from "./context";
import { type Tab, tabs } from "./tabs";

const holds = (tab: Tab, id: string): boolean => tab.id === id || (tab.tabs ?? []).some((inner) => holds(inner, id));

function MainTabs({ tabs }: { tabs: Tab[] }) {
  const t = useTranslations();
  return (
    <div className="@container flex h-11 shrink-0 items-center border-b pr-2 pl-4">
      <h2 className="mr-3 shrink-0 border-r pr-3 text-xs text-muted @max-[23rem]:sr-only">{t("document.results")}</h2>
      <Tabs.List aria-label={t("document.results")} className="flex h-11 min-w-0 flex-1 gap-3.5 @md:gap-5">
        {tabs.map(({ id, icon: Icon }) => (
          <Tabs.Trigger
            key={id}
            value={id}
            title={Icon && t(`tabs.${id}`)}
            className={clsx(
              "shrink-0 border-y-2 border-transparent text-muted hover:text-ink aria-selected:border-b-accent aria-selected:text-ink",
              Icon && "ml-auto px-2",
            )}
          >
            {Icon && <Icon />}
            <span className={Icon && "sr-only"}>{t(`tabs.${id}`)}</span>
          </Tabs.Trigger>
        ))}
      </Tabs.List>
    </div>
  );
}

function InnerTabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const t = useTranslations("tabs");
  return (
    <Tabs.List aria-label={label} className="mx-4 mt-2.5 flex shrink-0 rounded-md bg-desk p-0.5">
      {tabs.map(({ id }) => (
        <Tabs.Trigger
          key={id}
          value={id}
          className="h-7 grow rounded border border-transparent px-2 text-[13px] whitespace-nowrap text-muted hover:text-ink aria-selected:border-line aria-selected:bg-paper aria-selected:text-ink"
        >
          {t(id)}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}

interface Props {
  tabs: Tab[];
  /** Of the tab that holds these. */
  label?: string;
  /** The ids of the panels that have been shown, the latest first. They stay mounted. */
  opened: string[];
  onOpen: (id: string) => void;
}

function TabSet({ tabs: all, label, opened, onOpen }: Props) {
  const t = useTranslations("tabs");
  const { editable } = useDocument();
  const inSight = use(TabShownContext);
  const allowed = (tabs: Tab[] = []) => tabs.filter(({ ownerOnly }) => editable || !ownerOnly);
  const latestOf = (tabs: Tab[]) => opened.flatMap((id) => tabs.filter((tab) => holds(tab, id)))[0] ?? tabs[0];
  const tabs = allowed(all);
  const current = latestOf(tabs)!;
  const open = (id: string) => onOpen(latestOf(allowed(tabs.find((tab) => tab.id === id)!.tabs))?.id ?? id);
  return (
    <Tabs.Root value={current.id} onValueChange={open} className="flex min-h-0 flex-1 flex-col">
      {label ? <InnerTabs label={label} tabs={tabs} /> : <MainTabs tabs={tabs} />}
      <div className="relative min-h-0 flex-1">
        {tabs.map((tab) => (
          <Tabs.Content
            key={tab.id}
            value={tab.id}
            forceMount
            className="absolute inset-0 flex flex-col overflow-y-auto data-[state=inactive]:invisible"
          >
            {(tab === current || opened.some((id) => holds(tab, id))) && (
              <TabShownContext value={inSight && tab === current}>
                {tab.Panel ? (
                  <tab.Panel />
                ) : (
                  <TabSet tabs={tab.tabs!} label={t(tab.id)} opened={opened} onOpen={onOpen} />
                )}
              </TabShownContext>
            )}
          </Tabs.Content>
        ))}
      </div>
    </Tabs.Root>
  );
}

export function Results() {
  const [read] = useAddress();
  const [opened, setOpened] = useState([read("tab") ?? "facts"]);
  function open(id: string) {
    setOpened([...new Set([id, ...opened])]);
    changeAddress({ tab: id === "facts" ? undefined : id });
  }
  return <TabSet tabs={tabs} opened={opened} onOpen={open} />;
}
