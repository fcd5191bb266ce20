"use client";

import { FileQuestion } from "lucide-react";
import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { Link } from "@/components/ui/link";
import { Empty, ErrorNote, Failed, Loading } from "@/components/ui/states";
import { useTitle } from "@/components/ui/use-title";
import { DocumentContext, type Filtered } from "./context";
import { DocumentBar } from "./document-bar";
import { Trouble, Unreadable } from "./trouble";
import { useLiveDocument } from "./use-live-document";
import { Workspace } from "./workspace";

export function DocumentPage() {
  const t = useTranslations("common");
  const { id } = useParams<{ id: string }>();
  const { document, gone, error, refresh } = useLiveDocument(id);
  const user = useSession()?.user;
  const [filtered, setFiltered] = useState<Filtered>();
  useTitle(document?.name);

  if (gone)
    return (
      <Empty icon={FileQuestion} title={error?.status === 404 ? error.message : t("notFound")}>
        <Link href="/" className="link">
          {t("toLibrary")}
        </Link>
      </Empty>
    );
  if (!document) return error ? <Failed error={error} retry={refresh} /> : <Loading />;

  const path = `/api/documents/${id}`;
  async function change(route: string, method: string, body?: object) {
    await request(path + route, method, body);
    await refresh();
  }

  return (
    <DocumentContext value={{ document, path, change, filtered, setFiltered, editable: user?.id === document.ownerId }}>
      <DocumentBar />
      <ErrorNote error={error} className="mx-4 mb-2" />
      {document.status === "failed" && document.pages.total === 0 ? (
        <Unreadable />
      ) : (
        <>
          <Trouble />
          <Workspace key={id} />
        </>
      )}
    </DocumentContext>
  );
}
