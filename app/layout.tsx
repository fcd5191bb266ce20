import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { Header } from "@/components/shell/header";
import { chooseLocale, loadMessages } from "@/components/shell/locale";
import { Providers } from "@/components/shell/providers";
import "./globals.css";

export const metadata: Metadata = { title: "Factloom" };

export default async function Layout({ children }: { children: ReactNode }) {
  const saved = await cookies();
  const locale = chooseLocale(saved.get("NEXT_LOCALE")?.value, (await headers()).get("accept-language"));
  const theme = saved.get("theme")?.value ?? "system";
  return (
    <html lang={locale === "zh" ? "zh-CN" : "en"} data-theme={theme}>
      <body className="flex h-dvh flex-col">
        <Providers locale={locale} messages={await loadMessages(locale)}>
          <Header theme={theme} />
          <main id="main" tabIndex={0} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
            {children}
          </main>
        </Providers>
      </body>
    </html>
  );
}
