/** Authors leave heading styles and outline levels on body text, which its length and its last sign give away. */
export function fitsHeading(text: string, hasHeadingStyle: boolean): boolean {
  const endsSentence = /[。；;]$/.test(text);
  return text.length <= (hasHeadingStyle ? (endsSentence ? 60 : 250) : endsSentence ? 30 : 120);
}
