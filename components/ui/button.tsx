import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const variants = {
  primary: "bg-accent font-medium text-paper hover:opacity-90",
  plain: "border bg-paper hover:bg-shade",
  quiet: "text-muted hover:bg-shade hover:text-ink aria-pressed:bg-tint aria-pressed:text-accent",
  danger: "bg-danger font-medium text-paper hover:opacity-90",
};
type Variant = keyof typeof variants;

const shape =
  "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-sans whitespace-nowrap outline-offset-1 disabled:pointer-events-none disabled:opacity-45";

/** For a link that looks like a button. */
export const buttonClass = (variant: Variant = "plain", small = false) =>
  clsx(shape, small ? "h-7 px-2 text-xs" : "h-8 px-2.5 text-sm", variants[variant]);

type Props = ComponentProps<"button"> & { variant?: Variant; icon?: LucideIcon; busy?: boolean; small?: boolean };

export function Button({ variant, icon: Icon, small, busy, disabled, className, children, ...props }: Props) {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(buttonClass(variant, small), className)}
      {...props}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  variant = "quiet",
  className,
  ...props
}: Omit<Props, "busy" | "small"> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(shape, "size-8", variants[variant], className)}
      {...props}
    >
      <Icon />
    </button>
  );
}

/** An action in the middle of a note's sentence. */
export const InlineButton = (props: ComponentProps<"button">) => (
  <button type="button" className="font-medium underline underline-offset-2" {...props} />
);
