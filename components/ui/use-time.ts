import { useLocale } from "next-intl";

/** Writes a moment in the browser's time zone. */
export function useTime() {
  const locale = useLocale();
  return (time: string, timeStyle: "short" | "medium" = "short") =>
    new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle });
}
