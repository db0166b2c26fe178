import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type IconButtonProps = { icon: LucideIcon; title: string } & ComponentProps<"button">;

export const IconButton = ({ icon: Icon, ...button }: IconButtonProps) => (
  <button type="button" className="quiet icon" {...button}>
    <Icon size={14} />
  </button>
);
