import { useSearchParams } from "next/navigation";

/** Sets or removes parameters of the address, leaving the others and adding no step to the history. */
export function changeAddress(values: Record<string, string | number | undefined>) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  history.replaceState(null, "", url);
}

/** Keeps a page's state in its address, so that it survives a reload and the way back from a document. */
export function useAddress() {
  const parameters = useSearchParams();
  return [(name: string) => parameters.get(name) ?? undefined, changeAddress] as const;
}
