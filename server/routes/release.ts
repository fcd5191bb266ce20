import { HoldList } from "@/lib/api/accounts";
import { notFound } from "@/lib/errors";
import { outsideHostsOf, releaseDocument } from "@/lib/jobs/hold";
import { listChecklistHolds, listHolds } from "@/lib/store/holds";
import { releaseChecklist } from "@/lib/store/review-settings";
import { route } from "../route";

export const releaseRoutes = [
  route({
    method: "GET",
    path: "/holds",
    summary: "List the documents and checklists of all users that are held back from outside endpoints",
    access: "admin",
    returns: HoldList,
    handle: async ({ context: { db, endpoints } }) => ({
      documents: await listHolds(db),
      checklists: await listChecklistHolds(db),
      outsideHosts: await outsideHostsOf(endpoints),
    }),
  }),
  route({
    method: "POST",
    path: "/documents/:id/release",
    summary: "Let a document that is marked as secret go to endpoints outside the private network",
    access: "admin",
    async handle({ context, param, audit }) {
      const [hold] = await listHolds(context.db, param("id"));
      if (!hold) throw notFound();
      audit.subject = hold.name;
      await releaseDocument(context, hold.id);
    },
  }),
  route({
    method: "POST",
    path: "/checklists/:checklistId/release",
    summary: "Let a checklist that comes from a marked file go to endpoints outside the private network",
    access: "admin",
    async handle({ context, param, audit }) {
      const [hold] = await listChecklistHolds(context.db, param("checklistId"));
      if (!hold) throw notFound();
      audit.subject = hold.name;
      await releaseChecklist(context.db, hold.id);
    },
  }),
];
