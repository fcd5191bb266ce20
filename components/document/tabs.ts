import { type LucideIcon, SlidersHorizontal } from "lucide-react";
import dynamic from "next/dynamic";
import type { ComponentType } from "react";
import { ChatTab } from "@/components/chat/chat-tab";
import { ExtractionTab } from "@/components/extraction/extraction-tab";
import { UsageTab } from "@/components/extraction/usage-tab";
import { FactsTab } from "@/components/facts/facts-tab";
import { GraphTab } from "@/components/graph/graph-tab";
import { SearchTab } from "@/components/search/search-tab";
import { Loading } from "@/components/ui/states";

/** Labelled by the message `tabs.<id>`. It shows a panel, or tabs of its own. */
export interface Tab {
  id: string;
  /** Stands in for the label. */
  icon?: LucideIcon;
  Panel?: ComponentType;
  tabs?: Tab[];
  ownerOnly?: boolean;
}

const TyposTab = dynamic(() => import("@/components/review/review-tab").then(({ TyposTab }) => TyposTab), {
  loading: Loading,
});
const ComplianceTab = dynamic(
  () => import("@/components/review/review-tab").then(({ ComplianceTab }) => ComplianceTab),
  { loading: Loading },
);
const OfficialTab = dynamic(() => import("@/components/review/review-tab").then(({ OfficialTab }) => OfficialTab), {
  loading: Loading,
});

export const tabs: Tab[] = [
  { id: "facts", Panel: FactsTab },
  {
    id: "ask",
    tabs: [
      { id: "search", Panel: SearchTab },
      { id: "chat", Panel: ChatTab },
    ],
  },
  { id: "graph", Panel: GraphTab },
  {
    id: "review",
    tabs: [
      { id: "typos", Panel: TyposTab },
      { id: "compliance", Panel: ComplianceTab },
      { id: "official", Panel: OfficialTab },
    ],
  },
  {
    id: "extraction",
    icon: SlidersHorizontal,
    tabs: [
      { id: "prompt", Panel: ExtractionTab, ownerOnly: true },
      { id: "usage", Panel: UsageTab },
    ],
  },
];
