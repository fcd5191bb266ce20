interface Section {
  id: string;
  href: string;
  /** The addresses that belong to it. */
  holds: RegExp;
  /** It takes `?collection=`, so the open collection goes along. */
  byCollection?: boolean;
}

/** The header's links. Each is labelled by the message `navigation.<id>`. */
export const sections: Section[] = [
  { id: "library", href: "/", holds: /^\/(?:$|documents|collections|compare)/ },
  { id: "ask", href: "/search", holds: /^\/(?:search|chat)/, byCollection: true },
  { id: "graph", href: "/graph", holds: /^\/graph/, byCollection: true },
  { id: "grids", href: "/grids", holds: /^\/grids/, byCollection: true },
  { id: "reviews", href: "/reviews", holds: /^\/reviews(?:$|\/timeline|\/checklists)/ },
];
