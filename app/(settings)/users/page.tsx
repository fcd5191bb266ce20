export { UsersPage as default } from "@/components/account/users-page";
