import * as Menu from "@radix-ui/react-dropdown-menu";
import { Button } from "./ui/button";

export function AccountMenu() {
  return (
    <Menu.Root>
      <Menu.Trigger asChild>
        <Button variant="outline">Account</Button>
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="end" sideOffset={6}>
          <Menu.Item className="menu-item">Profile</Menu.Item>
          <Menu.Item className="menu-item">Invoices</Menu.Item>
          <Menu.Separator className="menu-line" />
          <Menu.Item className="menu-item">Sign out</Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
