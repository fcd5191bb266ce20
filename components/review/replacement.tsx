import clsx from "clsx";

/** Words struck out, and those that take their place. */
export function Replacement({ quote, replacement }: { quote: string; replacement: string }) {
  // A stroke through a comma makes it look like another mark.
  const struck = /[\p{L}\p{N}]/u.test(quote);
  return (
    <>
      {quote && (
        <del
          className={clsx(
            "rounded-sm bg-danger/10 px-0.5 whitespace-pre-wrap text-danger",
            !struck && "px-1 no-underline",
          )}
        >
          {quote}
        </del>
      )}
      {replacement && (
        <ins className="rounded-sm bg-tint px-0.5 whitespace-pre-wrap text-accent no-underline">{replacement}</ins>
      )}
    </>
  );
}
