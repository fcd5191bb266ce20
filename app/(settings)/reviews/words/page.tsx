export { WordsPage as default } from "@/components/review/words-page";
