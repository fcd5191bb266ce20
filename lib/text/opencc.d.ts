declare module "opencc-js/dict/*" {
  /** Entries such as `醫 医`, parted by `|`. */
  const entries: string;
  export default entries;
}
