import { CircleUser, KeyRound, ListOrdered, LogOut, ScrollText, ShieldAlert, Users } from "lucide-react";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { request, withQuery } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";

const pages = [
  { id: "account", icon: KeyRound, needsAccounts: true },
  { id: "users", icon: Users, needsAccounts: true, adminOnly: true },
  { id: "queue", icon: ListOrdered, adminOnly: true },
  { id: "holds", icon: ShieldAlert, adminOnly: true },
  { id: "audit", icon: ScrollText, adminOnly: true },
];

const signOut = () => request("/api/session", "DELETE").then(() => location.assign("/sign-in"));

/** It is on every page, so it also sends a visitor whose session has ended to sign in. */
export function AccountMenu() {
  const t = useTranslations("account");
  const session = useSession();
  const lost = usePathname() !== "/sign-in" && session?.user === null;
  useEffect(() => {
    if (lost) location.replace(withQuery("/sign-in", { next: location.pathname + location.search }));
  }, [lost]);
  if (!session?.user) return null;
  const { user, signInRequired } = session;

  return (
    <Menu trigger={<IconButton icon={CircleUser} label={t("menu", { name: user.name })} />}>
      {pages
        .filter(({ needsAccounts, adminOnly }) => (signInRequired || !needsAccounts) && (user.admin || !adminOnly))
        .map(({ id, icon }) => (
          <MenuItem key={id} icon={icon} href={`/${id}`}>
            {t(`pages.${id}`)}
          </MenuItem>
        ))}
      {signInRequired && (
        <MenuItem icon={LogOut} onSelect={signOut}>
          {t("signOut")}
        </MenuItem>
      )}
    </Menu>
  );
}
