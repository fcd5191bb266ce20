import { useEffect, useEffectEvent, useState } from "react";
import { isClutter } from "@/lib/file-names";

/** A file, or a folder's files at any depth, without hidden ones and Office's lock files. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    children.push(...batch.filter(({ name }) => !isClutter(name)));
  }
  return (await Promise.all(children.map(filesIn))).flat();
}

/** A folder that cannot be listed is passed on as it is, so that it is refused by name. */
function droppedFiles(item: DataTransferItem): File[] | Promise<File[]> {
  const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
  if (!file) return [];
  return entry?.isDirectory ? filesIn(entry).catch(() => [file]) : [file];
}

/** Takes files and folders dropped anywhere in the window, where the browser would otherwise leave the page to open them. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    function listen(name: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) {
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    }
    listen("dragover", () => setDragging(true));
    listen("dragleave", (event) => setDragging(event.relatedTarget !== null));
    listen("drop", (event) => {
      setDragging(false);
      void Promise.all(Array.from(event.dataTransfer!.items, droppedFiles)).then((files) => take(files.flat()));
    });
    return () => listening.abort();
  }, []);
  return dragging;
}
