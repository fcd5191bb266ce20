/** In characters. */
const longestAddress = 400;

const webAddress = /(?:https?:|ftp:|www\.|\bdoi: ?10\.|\b10\.\d{4,5}\/)[!-~]*$/i;
/** A printed web page gives each link's address in brackets, and breaks it at any character. */
const bracketedAddress = /\((h[!-'*-~]*(?:\([!-'*-~]*\)?[!-'*-~]*)?)$/;
const mailAddress = /[\w.+-]@([\w.-]*)$/;
/** Another address, with any footnote's number before it, or the number of the next reference. */
const startsAnew = /^(?:\d{0,2}(?:https?:|www\.)|doi:|\[|\d{1,3}\.?$|\d\/\d$|and\/)/i;
const addressSigns = /\w\/|%[\dA-F]{2}|\w[?&]\w+=|\w\.(?:html?|pdf|php|aspx?)\b|\w[-_]\w+[-_]\w/;
const wholeEnding = /(?:\/|\.(?:com|org|net|edu|gov|html?|pdf|php))$/;
const topDomain = /\.(?:com|org|net|edu|gov|info|[a-z]{2})\.?$/;

function goesOnInBrackets(start: string, rest: string): boolean {
  if (!/^https?:\/\//.test(start + rest) || /[,;]$/.test(start) || /^(?:https?:|and\/)/.test(rest)) return false;
  if (/\/|\w[._%=]\w{2}|-\w+-|^\w*\d\w*\)/.test(rest)) return true;
  return /^[\w-]*\)/.test(rest) && !wholeEnding.test(start);
}

function goesOnInWeb(address: string, rest: string): boolean {
  if (/[),;"]$/.test(address)) return false;
  if (/(?:[-_=?&%#~:]|\/\/)$/.test(address) || /^[/.?#&%=_]+\w/.test(rest)) return true;
  if (startsAnew.test(rest)) return /\/\d{6,}\/$/.test(address);
  if (address.endsWith("/")) return !/^(?:[A-Z][a-z]*,?|and|or|for|in|is|to|the)$/.test(rest);
  if (!address.endsWith(".")) return /^[a-z\d]/.test(rest) && addressSigns.test(rest);
  const lacksHost = /^(?:https?:\/\/)?(?:www\.)?(?:[\w-]+\.)?$/.test(address);
  return /^[a-z][\w-]+(?:\/|\.\w)|^\d[\w.-]*(?:\/|\.\d+\.)/.test(rest) || (lacksHost && /^[a-z]/.test(rest));
}

function goesOnInMail(domain: string, rest: string, hasWordsAfter: boolean): boolean {
  const whole = domain + rest.replace(/[,;)]+$/, "");
  if (!/^[a-z][\w.-]*[,;)]?$/.test(rest) || !topDomain.test(whole)) return false;
  return !topDomain.test(domain) || (!hasWordsAfter && (domain.endsWith(".") || rest.length === 1));
}

/** Whether a line ends inside a web or mail address, which the next line then carries on with no space. */
export function cutsAddress(before: string, after: string): boolean {
  const tail = before.slice(-longestAddress).replace(/[\u2010\u2011\u00ad]/g, "-");
  if (!/\(h|[:@/]|www\./.test(tail.slice(tail.lastIndexOf(" ") + 1)))
    return /\w$/.test(tail) && /^@\w+\.\w/.test(after);
  const [, rest = "", next] = /^([!-~]*)( \p{L})?/u.exec(after.slice(0, longestAddress))!;
  const bracketed = bracketedAddress.exec(tail)?.[1];
  if (bracketed && goesOnInBrackets(bracketed, rest)) return true;
  const address = webAddress.exec(tail)?.[0];
  if (address) return goesOnInWeb(address, rest);
  const domain = mailAddress.exec(tail)?.[1];
  return domain !== undefined && goesOnInMail(domain, rest, !!next);
}
