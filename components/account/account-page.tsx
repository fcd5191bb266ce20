"use client";

import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useAction, useSession } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Page } from "@/components/ui/page";
import { ErrorNote, Loading, Note } from "@/components/ui/states";
import { Card } from "./layout";
import { NewPassword } from "./new-password";
import { Tokens } from "./tokens";

function PasswordForm() {
  const t = useTranslations("account.passwordChange");
  const [changed, setChanged] = useState(false);
  const change = useAction(async (values: Values, form: HTMLFormElement) => {
    setChanged(false);
    await request("/api/session/password", "PUT", values);
    form.reset();
    setChanged(true);
  });
  return (
    <Form className="grid gap-4 sm:grid-cols-2" onSubmit={change.run}>
      <Field label={t("current")}>
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPassword />
      <div role="status" className="col-span-full flex flex-wrap items-center gap-3">
        <Button type="submit" busy={change.busy}>
          {t("title")}
        </Button>
        {changed && <Note tone="success">{t("done")}</Note>}
        <ErrorNote error={change.error} />
      </div>
    </Form>
  );
}

export function AccountPage() {
  const t = useTranslations("account");
  const user = useSession()?.user;
  if (!user) return <Loading />;
  return (
    <Page title={t("pages.account")} about={t("signedInAs", { name: user.name })}>
      <Card title={t("password")} about={t(user.admin ? "passwordChange.administrator" : "passwordChange.about")}>
        {!user.admin && <PasswordForm />}
      </Card>
      <Tokens />
    </Page>
  );
}
