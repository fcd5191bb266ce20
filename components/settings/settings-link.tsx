import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

/** For a message's `<link>` tag. */
export const linkToSettings = (text: ReactNode) => (
  <Link href="/settings" className="link">
    {text}
  </Link>
);
