import { Waypoints } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Empty, ErrorNote, Failed, Loading, Note } from "@/components/ui/states";
import type { Fact } from "@/lib/facts/schemas";
import type { Scope } from "@/lib/search/schemas";
import { Conflicts } from "./conflicts";
import { ExploringContext, type Selection } from "./context";
import { Clusters, EdgeDetails, NodeDetails } from "./details";
import { EdgeTable } from "./edge-table";
import { loadDrawing, Picture } from "./picture";
import { SimilarNames } from "./similar-names";
import { isList, Toolbar } from "./toolbar";
import { usePlace } from "./use-place";
import { useView } from "./use-view";
import { VocabularyDialog } from "./vocabulary-dialog";

const mostNeighbours = 200;

interface Props {
  scope: Scope;
  collectionId: string;
  /** Whether there is room for many nodes. */
  roomy: boolean;
  version?: number;
  showFact?: (fact: Fact) => void;
  tools?: ReactNode;
}

export function Explorer({ scope, collectionId, roomy, version: given = 0, showFact, tools }: Props) {
  const t = useTranslations("graph");
  const { mode: chosenMode, setMode, types, setTypes, opened, setOpened, selection, setSelection } = usePlace();
  const [canDraw, setCanDraw] = useState(true);
  const [edits, setEdits] = useState(0);
  const [editingVocabulary, setEditingVocabulary] = useState(false);
  const details = useRef<HTMLElement>(null);
  const [version, step] = [given + edits, roomy ? 18 : 12];
  const { overview, view, expansions, error } = useView(scope, types, roomy ? 90 : 30, opened, version);
  const mode = chosenMode === "picture" && !canDraw ? "table" : chosenMode;
  const expansion =
    selection && "node" in selection ? expansions.find(({ node }) => node.id === selection.node) : undefined;
  const editable = overview.data?.documents.some((one) => one.editable) ?? false;
  const knownTypes = overview.data?.types ?? [];
  // The picture's code loads beside its data, not after it.
  useEffect(() => void loadDrawing().catch(() => {}), []);

  function select(next?: Selection, before = opened) {
    setSelection(next);
    if (isList(mode)) setMode("picture");
    if (!next) return setOpened([]);
    // The control that was used may be about to go, and a keyboard continues from here.
    details.current?.focus({ preventScroll: true });
    details.current?.scrollTo(0, 0);
    if ("node" in next && !before.some(({ id }) => id === next.node)) {
      const isShown = expansions.some(({ nodes }) => nodes.some(({ id }) => id === next.node));
      setOpened([...(isShown ? before.slice(roomy ? -3 : -2) : []), { id: next.node, limit: step }]);
    }
  }

  function onEdited(id?: string) {
    setEdits(edits + 1);
    if (id) select({ node: id }, []);
  }

  const showMore = () =>
    setOpened(
      opened.map(({ id, limit }) => ({
        id,
        limit: id === expansion?.node.id ? Math.min(mostNeighbours, 2 * limit) : limit,
      })),
    );

  function content() {
    if (isList(mode))
      return (
        <>
          {overview.data?.updating && <Note className="m-4 mb-0">{t("updating")}</Note>}
          {mode === "conflicts" ? <Conflicts /> : <SimilarNames editable={editable} />}
        </>
      );
    if (!view || !overview.data) return error ? <Failed error={error} retry={overview.mutate} /> : <Loading />;
    const { updating } = overview.data;
    if (view.nodes.length === 0)
      return (
        <Empty icon={Waypoints} title={t(types.length > 0 ? "noneOfType" : updating ? "notYet" : "empty")}>
          {types.length === 0 && t("aboutGraph")}
        </Empty>
      );
    return (
      <div className="flex min-h-0 flex-1 flex-col @3xl:flex-row">
        <div className="min-h-72 min-w-0 flex-3 basis-0 overflow-y-auto @3xl:flex-1">
          {mode === "picture" ? (
            <Picture view={view} selection={selection} onUnavailable={() => setCanDraw(false)} />
          ) : (
            <EdgeTable view={view} />
          )}
        </div>
        <section
          ref={details}
          tabIndex={-1}
          aria-label={t("details")}
          className="min-h-32 flex-[1.6] basis-0 overflow-y-auto border-t outline-none @3xl:w-88 @3xl:flex-none @3xl:basis-auto @3xl:border-t-0 @3xl:border-l"
        >
          <ErrorNote error={error} className="m-4 mb-0" />
          {!canDraw && <Note className="m-4 mb-0">{t("noCanvas")}</Note>}
          {updating && <Note className="m-4 mb-0">{t("updating")}</Note>}
          {selection && "edge" in selection ? (
            <EdgeDetails key={selection.edge.id} {...selection} />
          ) : expansion ? (
            <NodeDetails
              key={expansion.node.id}
              expansion={expansion}
              editable={editable}
              onMore={expansion.nodes.length < mostNeighbours ? showMore : undefined}
            />
          ) : (
            <Clusters overview={overview.data} />
          )}
        </section>
      </div>
    );
  }

  return (
    <ExploringContext value={{ scope, version, knownTypes, select, onEdited, showFact }}>
      <div className="@container flex min-h-0 flex-1 flex-col">
        <Toolbar
          mode={mode}
          canDraw={canDraw}
          roomy={roomy}
          onMode={setMode}
          onVocabulary={() => setEditingVocabulary(true)}
          types={types}
          onTypes={setTypes}
          exploring={selection !== undefined}
        >
          {tools}
        </Toolbar>
        <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">{content()}</div>
      </div>
      {editingVocabulary && (
        <VocabularyDialog collectionId={collectionId} onClose={() => setEditingVocabulary(false)} />
      )}
    </ExploringContext>
  );
}
