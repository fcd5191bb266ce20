import Link from "next/link";
import type { ReactNode } from "react";

/** For a message's `<link>` tag. */
export const linkToSettings = (text: ReactNode) => (
  <Link href="/settings" className="link">
    {text}
  </Link>
);
