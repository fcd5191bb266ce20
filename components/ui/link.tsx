import NextLink from "next/link";
import type { ComponentProps } from "react";

/** It fetches nothing ahead. Every page is rendered on request, so that would only compete with the page being opened. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;

/** For a link in a list beside the page. */
export const sideLinkClass =
  "flex h-8 shrink-0 items-center gap-2 rounded-md px-2.5 text-muted hover:text-ink aria-[current=page]:bg-shade aria-[current=page]:text-ink";
