import type { ReactNode } from "react";
import type { PageProps } from "@/components/ui/page";

export function Card({ title, about, action, children }: PageProps) {
  return (
    <section aria-label={title} className="flex flex-col gap-4 rounded-lg border bg-paper p-5">
      <div>
        <div className="flex min-h-8 items-center justify-between gap-3">
          <h2 className="text-base font-semibold">{title}</h2>
          {action}
        </div>
        <p className="text-muted">{about}</p>
      </div>
      {children}
    </section>
  );
}

export const Rows = ({ children }: { children: ReactNode }) => (
  <ul className="divide-y divide-line rounded-lg border bg-paper">{children}</ul>
);

export const Row = ({ name, note, children }: { name: string; note: string; children: ReactNode }) => (
  <li className="flex items-center gap-3 py-2.5 pr-3 pl-4">
    <div className="min-w-0 flex-1">
      <p className="font-medium wrap-anywhere">{name}</p>
      <p className="text-xs leading-5 text-muted">{note}</p>
    </div>
    {children}
  </li>
);
