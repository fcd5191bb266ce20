export { AuditPage as default } from "@/components/account/audit-page";
