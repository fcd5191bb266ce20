import { useSession } from "@/components/api/hooks";

interface SettingsPage {
  href: string;
  /** The key of its message. */
  label: string;
  group: "server" | "reviews" | "own";
  adminOnly?: boolean;
  needsAccounts?: boolean;
}

const pages: SettingsPage[] = [
  { href: "/settings", label: "settings.models", group: "server", adminOnly: true },
  { href: "/users", label: "account.pages.users", group: "server", adminOnly: true, needsAccounts: true },
  { href: "/holds", label: "account.pages.holds", group: "server", adminOnly: true },
  { href: "/queue", label: "account.pages.queue", group: "server", adminOnly: true },
  { href: "/audit", label: "account.pages.audit", group: "server", adminOnly: true },
  { href: "/account", label: "account.pages.account", group: "own", needsAccounts: true },
  { href: "/reviews/words", label: "review.pages.words", group: "reviews" },
  { href: "/reviews/rules", label: "review.pages.rules", group: "reviews" },
  { href: "/reviews/calendar", label: "review.pages.calendar", group: "reviews" },
];

/** The pages of settings that the user may open, in the order of their list. */
export function useSettingsPages(): SettingsPage[] {
  const { user, signInRequired } = useSession() ?? {};
  return pages.filter(
    ({ adminOnly, needsAccounts }) => user && (user.admin || !adminOnly) && (signInRequired || !needsAccounts),
  );
}
