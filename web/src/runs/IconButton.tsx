import type { LucideIcon } from "lucide-react";
import { type ComponentProps, memo } from "react";

type IconButtonProps = { icon: LucideIcon; title: string } & ComponentProps<"button">;

const Glyph = memo(({ icon: Icon }: { icon: LucideIcon }) => <Icon size={14} />);

export const IconButton = ({ icon, ...button }: IconButtonProps) => (
  <button type="button" className="quiet icon" {...button}>
    <Glyph icon={icon} />
  </button>
);
