"use client";

import { NextIntlClientProvider } from "next-intl";
import type { ReactNode } from "react";
import type { Locale, Messages } from "./locale";

export function Providers(props: { locale: Locale; messages: Messages; children: ReactNode }) {
  // It needs some zone, and looking up the browser's delays every page. Times are written by `useTime`.
  return <NextIntlClientProvider {...props} timeZone="UTC" />;
}
