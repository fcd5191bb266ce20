import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef, useState } from "react";
import useSWR, { useSWRConfig } from "swr";
import { type ApiError, request, withQuery } from "@/components/api/client";
import { fetchOptions, useRefresh } from "@/components/api/hooks";
import { seekRow } from "./seek";
import { ErrorNote, Failed, Loading, Skeleton } from "./states";

/** The rows from `offset` of a route that takes `offset` and `limit` and answers with a `total`. */
function useWindow<List>(path: string, offset: number, limit: number, version?: number) {
  const key = withQuery(path, { offset, limit });
  const { cache } = useSWRConfig();
  const fetchWindow = async () => ({ offset, version, list: await request<List>(key) });
  const response = useSWR<{ offset: number; version?: number; list: List }, ApiError>(key, fetchWindow, {
    ...fetchOptions,
    keepPreviousData: true,
  });
  useRefresh(response, version);
  // Otherwise a long scroll would keep the whole list in memory.
  useEffect(() => () => cache.delete(key), [cache, key]);
  return response;
}

interface Props<List, Item> {
  label: string;
  path: string;
  /** The rows in view are fetched again when it changes. */
  version?: number;
  itemsOf: (list: List) => Item[];
  rowHeight: number;
  /** How many rows are fetched at a time. */
  step?: number;
  /** Each new object scrolls to its row. */
  target?: { index: number };
  /** Told of the row near the top as the user scrolls. */
  onScrollTo?: (item: Item) => void;
  onLoad?: (list: List) => void;
  empty: ReactNode;
  children: (item: Item, before: Item | undefined, loaded: Item[]) => ReactNode;
}

/** A list of any length that fetches and renders only the rows in view. It fills a flex column. */
export function WindowedList<List extends { total: number }, Item extends { id: string }>(props: Props<List, Item>) {
  const { label, path, version, itemsOf, rowHeight, step = 40, target, onScrollTo, onLoad, empty, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const seeking = useRef(false);
  const [offset, setOffset] = useState(0);
  const [limit, setLimit] = useState(step);
  const { data, error, mutate } = useWindow<List>(path, offset, limit, version);
  const list = data?.list;
  const itemAt = (index: number) => data && itemsOf(data.list)[index - data.offset];

  // eslint-disable-next-line react-hooks/incompatible-library -- the rows are read afresh on each render
  const rows = useVirtualizer({
    count: list?.total ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: Math.ceil(step / 10),
    useFlushSync: false,
    onChange({ range }) {
      if (!range) return;
      const first = Math.floor(Math.max(0, range.startIndex - step / 2) / step) * step;
      setOffset(first);
      setLimit(Math.ceil((range.endIndex + step / 2) / step) * step - first);
    },
  });

  useEffect(() => {
    if (list) onLoad?.(list);
  }, [list, onLoad]);
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [path]);
  useEffect(() => {
    if (!target || !scroller.current) return;
    seeking.current = true;
    const estimateTop = () => rows.measurementsCache[Math.min(target.index, rows.options.count - 1)]?.start ?? 0;
    return seekRow(scroller.current, target.index, estimateTop, () => (seeking.current = false));
  }, [target, rows]);

  const scrolled = rows.scrollOffset ?? 0;
  // At the very top the first row is being read, however short it is.
  const reading = itemAt(rows.getVirtualItemForOffset(scrolled + Math.min(scrolled, 48))?.index ?? 0);
  const reported = useRef<string>(undefined);
  useEffect(() => {
    if (!reading || reading.id === reported.current) return;
    if (reported.current && !seeking.current) onScrollTo?.(reading);
    reported.current = reading.id;
  });

  const visible = rows.getVirtualItems();
  return (
    <>
      {list && <ErrorNote error={error} className="m-2" />}
      <div
        ref={scroller}
        role="group"
        aria-label={label}
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col overflow-y-auto [overflow-anchor:none]"
      >
        {!list && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
        {/* That an older version was empty says nothing of this one. */}
        {list?.total === 0 && (data?.version === version ? empty : <Loading />)}
        {list && list.total > 0 && (
          <div
            role="list"
            className="mb-12 shrink-0"
            style={{ height: rows.getTotalSize(), paddingTop: visible[0]?.start }}
          >
            {visible.map(({ index, size }) => {
              const item = itemAt(index);
              if (!item)
                return (
                  <div key={index} aria-hidden className="overflow-hidden px-6" style={{ height: size }}>
                    <Skeleton />
                  </div>
                );
              return (
                <div
                  key={`${index} ${item.id}`}
                  ref={rows.measureElement}
                  role="listitem"
                  aria-setsize={list.total}
                  aria-posinset={index + 1}
                  data-index={index}
                  data-loaded
                  className="flow-root"
                >
                  {children(item, itemAt(index - 1), itemsOf(list))}
                </div>
              );
            })}
          </div>
        )}
      </div>
    </>
  );
}
