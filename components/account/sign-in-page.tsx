"use client";

import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { request } from "@/components/api/client";
import { useAction, useSession } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { ErrorNote } from "@/components/ui/states";
import { useTitle } from "@/components/ui/use-title";
import { nextAddress } from "./next-address";

const goOn = () => location.replace(nextAddress(location.href));

export function SignInPage() {
  const t = useTranslations("account");
  const signedIn = Boolean(useSession()?.user);
  const signIn = useAction((values: Values) => request("/api/session", "POST", values).then(goOn));
  useTitle(t("signIn"));
  useEffect(() => {
    if (signedIn) goOn();
  }, [signedIn]);

  return (
    <div className="m-auto w-full max-w-sm px-4 pt-6 pb-20">
      <Form
        // Sent before the script has loaded, a GET form would put the password in the address.
        method="post"
        className="flex flex-col gap-4 rounded-lg border bg-paper p-6"
        onSubmit={signIn.run}
      >
        <h1 className="font-serif text-2xl font-semibold">{t("signIn")}</h1>
        <Field label={t("userName")} hint={t("userNameHint")}>
          <Input name="name" autoComplete="username" autoCapitalize="none" spellCheck={false} autoFocus />
        </Field>
        <Field label={t("password")}>
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
        <ErrorNote error={signIn.error} />
        <Button type="submit" variant="primary" busy={signIn.busy}>
          {t("signIn")}
        </Button>
      </Form>
    </div>
  );
}
