export { SettingsFrame as default } from "@/components/settings/frame";
