"use client";

import { FileQuestion } from "lucide-react";
import { useTranslations } from "next-intl";
import { Link } from "@/components/ui/link";
import { Empty } from "@/components/ui/states";

export default function NotFound() {
  const t = useTranslations("common");
  return (
    <Empty icon={FileQuestion} title={t("notFound")}>
      <Link href="/" className="link">
        {t("toLibrary")}
      </Link>
    </Empty>
  );
}
