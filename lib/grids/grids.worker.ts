import type { Block } from "@/lib/document/model";
import { openDocument } from "./engine/document";
import { fillGrid } from "./engine/fill";
import { labelledRows } from "./engine/labelled";
import type { Column, Definition } from "./grid";

export const fillFromLabels = ({ definition, blocks }: { definition: Definition; blocks: Block[] }) =>
  fillGrid(definition, blocks);

export const readTables = ({ columns, blocks, least }: { columns: Column[]; blocks: Block[]; least?: number }) =>
  labelledRows(columns, openDocument(blocks), least);
