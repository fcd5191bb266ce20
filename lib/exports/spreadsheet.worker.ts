export { toXlsx } from "./spreadsheet";
