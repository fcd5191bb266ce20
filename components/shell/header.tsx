"use client";

import clsx from "clsx";
import { usePathname, useSearchParams } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { useEffect } from "react";
import { withQuery } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { MainMenu } from "./main-menu";
import { sections } from "./navigation";
import { remember } from "./preferences";
import { useNoteWayBack } from "./way-back";

/** The open collection stays open from one section to the next. */
function SectionLinks() {
  const t = useTranslations("navigation");
  const pathname = usePathname();
  const chosen = useSearchParams().get("collection");
  const collection = /^\/collections\/([^/]+)/.exec(pathname)?.[1] ?? chosen ?? undefined;
  const library = chosen ? `/collections/${encodeURIComponent(chosen)}` : "/";
  return sections.map(({ id, href, holds, byCollection }) => (
    <Link
      key={id}
      href={id === "library" ? library : withQuery(href, byCollection ? { collection } : {})}
      aria-current={holds.test(pathname) ? "page" : undefined}
      className={clsx(
        buttonClass("quiet"),
        "aria-[current]:bg-shade aria-[current]:text-ink max-sm:px-1.5 max-sm:text-[13px]",
      )}
    >
      {t(id)}
    </Link>
  ));
}

function LanguageButton() {
  const other =
    useLocale() === "zh" ? { locale: "en", name: "English", short: "En" } : { locale: "zh", name: "中文", short: "中" };
  function switchLanguage() {
    remember("NEXT_LOCALE", other.locale);
    // Messages that came from the server are in the old language too.
    location.reload();
  }
  return (
    <Button variant="quiet" lang={other.locale} className="max-sm:px-1.5" onClick={switchLanguage}>
      <span className="max-sm:sr-only">{other.name}</span>
      <span aria-hidden className="sm:hidden">
        {other.short}
      </span>
    </Button>
  );
}

/** It is on every page, so it also sends a visitor whose session has ended to sign in. */
export function Header({ theme }: { theme: string }) {
  const t = useTranslations("common");
  const pathname = usePathname();
  const user = useSession()?.user;
  const lost = pathname !== "/sign-in" && user === null;
  useEffect(() => {
    if (lost) location.replace(withQuery("/sign-in", { next: location.pathname + location.search }));
  }, [lost]);
  useNoteWayBack();

  return (
    <header
      // A phone has no room for it above a document, whose own bar leads back.
      className={clsx(
        "flex h-12 shrink-0 items-center border-b px-2 sm:gap-1 sm:px-4",
        pathname.startsWith("/documents/") && "max-sm:hidden",
      )}
    >
      <a href="#main" className="sr-only focus:not-sr-only">
        {t("skip")}
      </a>
      <Link
        href="/"
        className={clsx(
          "mr-5 flex shrink-0 items-center gap-2 font-serif text-lg font-semibold",
          user !== null && "max-sm:hidden",
        )}
      >
        <img src="/icon.svg" alt="" className="size-5.5" />
        Factloom
      </Link>
      <nav aria-label={t("navigation")} className="relative flex min-w-0 flex-1 overflow-x-auto sm:gap-0.5">
        {user && <SectionLinks />}
      </nav>
      <LanguageButton />
      <MainMenu theme={theme} />
    </header>
  );
}
