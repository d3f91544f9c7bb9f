import { Slot } from "@radix-ui/react-slot";
import type { ComponentProps } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "outline" | "ghost";
  asChild?: boolean;
}

export function Button({ variant = "primary", asChild = false, className = "", ...props }: ButtonProps) {
  const Comp = asChild ? Slot : "button";
  return <Comp className={`button button-${variant} ${className}`.trim()} {...props} />;
}
