export { RulesPage as default } from "@/components/review/rules-page";
