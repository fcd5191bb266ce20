export { CalendarPage as default } from "@/components/review/calendar-page";
