"use client";

import { usePathname, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { Link, sideLinkClass } from "@/components/ui/link";
import { groupBy } from "@/lib/lists";
import { useSettingsPages } from "./pages";

/** The list of settings beside the open one. A phone picks from the same list, above it. */
export function SettingsFrame({ children }: { children: ReactNode }) {
  const t = useTranslations();
  const router = useRouter();
  const pathname = usePathname();
  const groups = [...groupBy(useSettingsPages(), ({ group }) => t(`settings.groups.${group}`))];
  return (
    <div className="mx-auto flex min-h-0 w-full max-w-6xl flex-1 max-md:flex-col md:gap-6 md:pr-2 md:pl-6">
      <nav aria-label={t("navigation.settings")} className="w-52 shrink-0 space-y-4 py-9 max-md:hidden">
        {groups.map(([name, pages]) => (
          <div key={name} role="group" aria-label={name} className="space-y-0.5">
            <p className="px-2.5 pb-0.5 text-xs font-medium">{name}</p>
            {pages.map(({ href, label }) => (
              <Link key={href} href={href} aria-current={href === pathname && "page"} className={sideLinkClass}>
                {t(label)}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <div className="px-4 pt-4 md:hidden">
        <Select
          aria-label={t("navigation.settings")}
          value={pathname}
          onChange={({ target }) => router.push(target.value)}
        >
          {groups.map(([name, pages]) => (
            <optgroup key={name} label={name}>
              {pages.map(({ href, label }) => (
                <option key={href} value={href}>
                  {t(label)}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
      </div>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">{children}</div>
    </div>
  );
}
