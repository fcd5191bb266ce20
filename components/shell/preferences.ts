/** Keeps a choice for a year, in a cookie that the server reads when it renders a page. */
export function remember(name: "NEXT_LOCALE" | "theme", value: string) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}
