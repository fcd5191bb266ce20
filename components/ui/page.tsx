import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";
import { useTitle } from "./use-title";

export interface PageProps {
  title: string;
  about?: ReactNode;
  /** A control beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

interface Props extends PageProps {
  /** Links to the pages of the same section. */
  tabs?: { href: string; label: string; current: boolean }[];
  /** The page is as tall as the window, and its content scrolls by itself. */
  fills?: boolean;
}

/** A page of one column. */
export function Page({ title, about, action, tabs, fills, children }: Props) {
  useTitle(title);
  return (
    <div className={clsx("mx-auto flex w-full max-w-4xl flex-col gap-5 px-4 py-5 md:py-9", fills && "min-h-0 flex-1")}>
      <div>
        <div className="flex min-h-8 items-center justify-between gap-3">
          <h1 className="font-serif text-2xl font-semibold wrap-anywhere">{title}</h1>
          {action}
        </div>
        {tabs && (
          <nav aria-label={title} className="mt-3 flex gap-5 border-b">
            {tabs.map(({ href, label, current }) => (
              <Link
                key={label}
                href={href}
                aria-current={current ? "page" : undefined}
                className="border-b-2 border-transparent pb-2 text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
              >
                {label}
              </Link>
            ))}
          </nav>
        )}
        {about && <p className={clsx("text-pretty wrap-anywhere text-muted", tabs ? "mt-4" : "mt-1")}>{about}</p>}
      </div>
      {children}
    </div>
  );
}
