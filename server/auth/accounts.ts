import type { User } from "@/lib/api/session";
import { defineError } from "@/lib/errors";
import type { Context } from "@/lib/jobs/context";
import type { Db } from "@/lib/store/schema";
import type { openAccounts } from "./library";

export const administrator: User = { id: "admin", name: "admin", admin: true };

export const asUser = ({ id, name }: Omit<User, "admin">): User => ({ id, name, admin: id === administrator.id });

const noAccounts = defineError("accounts_off", 409, () => ({
  en: "Accounts are off. Set FACTLOOM_PASSWORD and restart Factloom to turn them on.",
  zh: "账号功能尚未启用。请设置 FACTLOOM_PASSWORD 并重启 Factloom。",
}));

const opened = new WeakMap<Db, ReturnType<typeof openAccounts>>();

/** Loads the auth library on first need, which keeps it out of the server's start. */
export async function accountsOf({ db, config: { password } }: Context) {
  if (!password) throw noAccounts();
  if (!opened.has(db)) {
    const opening = import("./library").then(({ openAccounts }) => openAccounts(db, administrator, password));
    opened.set(db, opening);
    opening.catch(() => opened.delete(db));
  }
  return opened.get(db)!;
}
