import { ArrowLeft, BookA, ChevronDown, Combine, Scale, Table2, Waypoints } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { colourOfType } from "./colours";
import { useExploring } from "./context";
import { Dot } from "./node-name";
import { NodeSearch } from "./node-search";
import { useTypeName } from "./type-names";

const modes = { picture: Waypoints, table: Table2, conflicts: Scale, similar: Combine };
export type Mode = keyof typeof modes;

/** Whether the mode is a list of its own, and does not show nodes and edges. */
export const isList = (mode: Mode) => mode === "conflicts" || mode === "similar";

const mostTypesOffered = 12;

interface Props {
  mode: Mode;
  canDraw: boolean;
  /** Whether each mode has room for a button. Otherwise they share a menu. */
  roomy: boolean;
  onMode: (mode: Mode) => void;
  onVocabulary: () => void;
  types: string[];
  onTypes: (types: string[]) => void;
  /** Whether nodes are open, and so coloured by type. */
  exploring: boolean;
  children?: ReactNode;
}

export function Toolbar({ mode, canDraw, roomy, onMode, onVocabulary, types, onTypes, exploring, children }: Props) {
  const t = useTranslations("graph");
  const { select, knownTypes } = useExploring();
  const typeName = useTypeName();
  const offered = (Object.keys(modes) as Mode[]).filter((name) => canDraw || name !== "picture");
  const toggle = (type: string) =>
    onTypes(types.includes(type) ? types.filter((other) => other !== type) : [...types, type]);
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1.5 border-b px-4 py-2">
      <div className="flex min-w-0 grow basis-full items-center gap-1 @7xl:basis-0">
        {exploring && <IconButton icon={ArrowLeft} label={t("overview")} className="-ml-2" onClick={() => select()} />}
        <NodeSearch floating label={t("find")} types={types} onPick={(node) => select({ node: node.id })} />
        {roomy ? (
          <>
            {offered.map((name) => (
              <Button
                key={name}
                variant="quiet"
                icon={modes[name]}
                aria-pressed={name === mode}
                onClick={() => onMode(name)}
              >
                {t(`modes.${name}`)}
              </Button>
            ))}
            <Button variant="quiet" icon={BookA} onClick={onVocabulary}>
              {t("vocabulary.title")}
            </Button>
          </>
        ) : (
          <Menu
            trigger={
              <Button aria-label={t("view", { mode: t(`modes.${mode}`) })} className="ml-1">
                {t(`modes.${mode}`)}
                <ChevronDown className="text-muted" />
              </Button>
            }
          >
            {offered.map((name) => (
              <MenuItem key={name} icon={modes[name]} checked={name === mode} onSelect={() => onMode(name)}>
                {t(`modes.${name}`)}
              </MenuItem>
            ))}
            <MenuSeparator />
            <MenuItem icon={BookA} onSelect={onVocabulary}>
              {t("vocabulary.title")}
            </MenuItem>
          </Menu>
        )}
        {children}
      </div>
      <div role="group" aria-label={t("onlyTypes")} className="flex flex-wrap gap-0.5 @sm:gap-1">
        {[...new Set([...knownTypes.slice(0, mostTypesOffered), ...types])].map((type) => (
          <button
            key={type}
            type="button"
            aria-pressed={types.includes(type)}
            disabled={isList(mode)}
            className="flex h-6 items-center gap-1 rounded-full border px-1.5 text-xs text-muted hover:text-ink disabled:opacity-45 aria-pressed:border-accent aria-pressed:bg-tint aria-pressed:text-accent"
            onClick={() => toggle(type)}
          >
            {exploring && <Dot colour={colourOfType(type)} />}
            {typeName(type)}
          </button>
        ))}
      </div>
    </div>
  );
}
