export { HoldsPage as default } from "@/components/account/holds-page";
