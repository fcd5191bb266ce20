import { LogOut, Monitor, Moon, Settings, Sun } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { request } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { useSettingsPages } from "@/components/settings/pages";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuGroup, MenuItem } from "@/components/ui/menu";
import { remember } from "./preferences";

const themes = { system: Monitor, light: Sun, dark: Moon };

const signOut = () => request("/api/session", "DELETE").then(() => location.assign("/sign-in"));

export function MainMenu({ theme }: { theme: string }) {
  const t = useTranslations();
  const router = useRouter();
  const { user, signInRequired } = useSession() ?? {};
  const [settings] = useSettingsPages();
  return (
    <Menu trigger={<IconButton icon={Settings} label={t("common.menu")} />}>
      {settings && (
        <MenuItem icon={Settings} href={settings.href}>
          {t("navigation.settings")}
        </MenuItem>
      )}
      <MenuGroup label={t("common.appearance")}>
        {Object.entries(themes).map(([name, icon]) => (
          <MenuItem
            key={name}
            icon={icon}
            checked={name === theme}
            onSelect={() => {
              remember("theme", name);
              router.refresh();
            }}
          >
            {t(`common.theme.${name}`)}
          </MenuItem>
        ))}
      </MenuGroup>
      {user && signInRequired && (
        <MenuGroup label={t("account.menu", { name: user.name })}>
          <MenuItem icon={LogOut} onSelect={signOut}>
            {t("account.signOut")}
          </MenuItem>
        </MenuGroup>
      )}
    </Menu>
  );
}
