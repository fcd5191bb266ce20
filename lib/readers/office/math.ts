import { child, childrenNamed, isOn, valueOf, type XmlElement } from "../xml";

const pairs = (list: string) => new Map(list.split(" ").map((pair) => [pair[0]!, `\\${pair.slice(1)}`]));

const operators = pairs("∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge");
const accents = pairs(
  "\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot \u0308ddot \u030ccheck \u20d7vec \u20d6overleftarrow ⏞overbrace ⏟underbrace",
);
const fences = pairs("{{ }} ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖|");
const signs = pairs(
  "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega " +
    "ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ∞infty ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot ≤leq ≥geq ≠neq ≈approx ≡equiv ∝propto " +
    "∂partial ∇nabla ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∀forall ∃exists →rightarrow ←leftarrow ⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots " +
    "\\backslash ~sim {{ }} %% ## $$ __ &&",
);
const alphabets = new Map(Object.entries({ script: "mathcal", fraktur: "mathfrak", "double-struck": "mathbb" }));
const functionNames = /^((sin|cos|tan)h?|arc(sin|cos|tan)|cot|sec|csc|log|ln|lg|exp|lim|max|min|sup|inf|det|gcd)$/;

/** TeX itself sets a script under or over these. */
const takesLimits = /^\\((lim|max|min|sup|inf) ?$|(under|over)brace\{.*\}$)/;

const spaced = (command: string) => (/[a-z]$/i.test(command) ? `${command} ` : command);

function runTex(run: XmlElement): string {
  const text = childrenNamed(run, "t").reduce((all, part) => all + part.text, "");
  if (functionNames.test(text)) return `\\${text} `;
  if (childrenNamed(run, "rPr").some((properties) => isOn(child(properties, "nor"))))
    return `\\text{${text.replace(/[{}%#$_&]/g, "\\$&").replace(/\\(?![{}%#$_&])|[~^]/g, " ")}}`;
  const alphabet = alphabets.get(valueOf(child(run, "rPr"), "scr") ?? "");
  const tex = text.replace(/\p{sc=Han}+|[^\d\sa-z]/giu, (sign) => {
    if (/\p{sc=Han}/u.test(sign)) return `\\text{${sign}}`;
    // PowerPoint stores variables as the italic letters of Unicode's mathematical alphabets.
    const plain = sign.length > 1 ? sign.normalize("NFKC") : sign;
    return plain === "^" ? "\\hat{}" : spaced(signs.get(plain) ?? plain);
  });
  return alphabet ? `\\${alphabet}{${tex}}` : tex;
}

function elementTex(element: XmlElement): string {
  const properties = child(element, `${element.name}Pr`);
  const part = (name: string) => childrenNamed(element, name).map(toTex).join("");
  const script = (sign: string, name: string) => (part(name) ? `${sign}{${part(name)}}` : "");
  const each = (parent: XmlElement) => childrenNamed(parent, "e").map(toTex);
  const base = () => part("e").replace(/^[^]{2,}$|^$/, "{$&}");
  const fence = (name: string, usual: string) => {
    const sign = valueOf(properties, name) ?? usual;
    return spaced(fences.get(sign) ?? (sign || "."));
  };
  switch (element.name) {
    case "r":
      return runTex(element);
    case "f": {
      const type = valueOf(properties, "type");
      if (type === "lin") return `{${part("num")}}/{${part("den")}}`;
      return `${type === "noBar" ? "\\genfrac{}{}{0pt}{}" : "\\frac"}{${part("num")}}{${part("den")}}`;
    }
    case "sSub":
    case "sSup":
    case "sSubSup":
      return base() + script("_", "sub") + script("^", "sup");
    case "sPre":
      return `{}${script("_", "sub")}${script("^", "sup")}${base()}`;
    case "rad":
      return `\\sqrt${part("deg").replace(/^[^]+$/, "[$&]")}{${part("e")}}`;
    case "nary": {
      const sign = valueOf(properties, "chr") ?? "∫";
      return `${operators.get(sign) ?? sign}${script("_", "sub")}${script("^", "sup")} ${part("e")}`;
    }
    case "d":
      return `\\left${fence("begChr", "(")}${each(element).join(valueOf(properties, "sepChr") ?? "|")}\\right${fence("endChr", ")")}`;
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "limLow":
      if (/^[a-z]{2,}$/i.test(part("e"))) return `\\operatorname*{${part("e")}}${script("_", "lim")}`;
      return takesLimits.test(part("e"))
        ? part("e").trim() + script("_", "lim")
        : `\\underset{${part("lim")}}{${part("e")}}`;
    case "limUpp":
      return takesLimits.test(part("e"))
        ? part("e").trim() + script("^", "lim")
        : `\\overset{${part("lim")}}{${part("e")}}`;
    case "acc":
      return `${accents.get(valueOf(properties, "chr") ?? "") ?? "\\hat"}{${part("e")}}`;
    case "groupChr": {
      const sign = valueOf(properties, "chr") ?? "⏟";
      const over = valueOf(properties, "pos") === "top";
      return `${accents.get(sign) ?? `\\${over ? "over" : "under"}set{${signs.get(sign) ?? sign}}`}{${part("e")}}`;
    }
    case "bar":
      return `\\${valueOf(properties, "pos") === "top" ? "over" : "under"}line{${part("e")}}`;
    case "borderBox":
      return `\\boxed{${part("e")}}`;
    case "m": {
      const rows = childrenNamed(element, "mr").map((row) => each(row).join(" & "));
      return `\\begin{matrix}${rows.join(" \\\\ ")}\\end{matrix}`;
    }
    case "eqArr":
      return `\\begin{aligned}${each(element).join(" \\\\ ").replaceAll("\\&", "&").replaceAll("\\#", "\\qquad ")}\\end{aligned}`;
    default:
      return element.name.endsWith("Pr") || element.name === "del" ? "" : toTex(element);
  }
}

const converted = new WeakMap<XmlElement, string>();

/** Office Math as TeX. Results are remembered, so that asking twice for a part cannot double the work at each depth. */
export function toTex(math: XmlElement): string {
  if (!converted.has(math))
    converted.set(
      math,
      math.children
        .map(elementTex)
        .join("")
        .replace(/\s+/g, " ")
        .trim()
        .replace(/\\[a-z]+$/i, "$& "),
    );
  return converted.get(math)!;
}
