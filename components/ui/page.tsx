import clsx from "clsx";
import type { ReactNode } from "react";
import { useTitle } from "./use-title";

export interface PageProps {
  title: string;
  about?: string;
  /** A control beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function PageHeading({ title, about, action }: Omit<PageProps, "children">) {
  useTitle(title);
  return (
    <div>
      <div className="flex items-center justify-between gap-3">
        <h1 className="font-serif text-2xl font-semibold wrap-anywhere">{title}</h1>
        {action}
      </div>
      {about && <p className="mt-1 text-pretty wrap-anywhere text-muted">{about}</p>}
    </div>
  );
}

/** A page of one column. With `fills`, it is as tall as the window and its content scrolls by itself. */
export function Page({ fills, children, ...heading }: PageProps & { fills?: boolean }) {
  return (
    <div className={clsx("mx-auto flex w-full max-w-3xl flex-col gap-5 px-4 py-5 md:py-9", fills && "min-h-0 flex-1")}>
      <PageHeading {...heading} />
      {children}
    </div>
  );
}
