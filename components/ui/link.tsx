import NextLink from "next/link";
import type { ComponentProps } from "react";

/** It fetches nothing ahead. Every page is rendered on request, so that would only compete with the page being opened. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;
