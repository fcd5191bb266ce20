import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, type RefObject, useId } from "react";
import { Link } from "./link";

interface MenuProps {
  trigger: ReactNode;
  align?: "start" | "end";
  /** Takes the focus when the menu closes, in place of the trigger. */
  focusAfter?: RefObject<HTMLElement | null>;
  children: ReactNode;
}

export function Menu({ trigger, align = "end", focusAfter, children }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          onCloseAutoFocus={(event) => {
            if (!focusAfter?.current) return;
            event.preventDefault();
            focusAfter.current.focus();
          }}
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) min-w-44 overflow-y-auto p-1"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  const id = useId();
  return (
    <DropdownMenu.Group aria-labelledby={id} className="not-first:mt-1 not-first:border-t not-first:pt-1">
      <DropdownMenu.Label id={id} className="px-2 pt-1.5 pb-0.5 text-xs text-muted">
        {label}
      </DropdownMenu.Label>
      {children}
    </DropdownMenu.Group>
  );
}

export const MenuSeparator = () => <DropdownMenu.Separator className="my-1 border-t" />;

interface ItemProps {
  icon?: LucideIcon;
  checked?: boolean;
  /** Makes the item a link to a page. */
  href?: string;
  /** Makes the item a link to a file. */
  download?: string;
  onSelect?: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, checked, href, download, onSelect, children }: ItemProps) {
  const choice = checked !== undefined && { role: "menuitemradio", "aria-checked": checked };
  const content = (
    <>
      {Icon && <Icon className="text-muted" />}
      {children}
      {checked && <Check className="ml-auto text-accent" />}
    </>
  );
  return (
    <DropdownMenu.Item
      asChild
      onSelect={onSelect}
      className="flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-shade"
      {...choice}
    >
      {href ? (
        <Link href={href}>{content}</Link>
      ) : download ? (
        <a href={download} download>
          {content}
        </a>
      ) : (
        <div>{content}</div>
      )}
    </DropdownMenu.Item>
  );
}
