import * as Dialog from "@radix-ui/react-dialog";
import { Button } from "./ui/button";

export function ContactDialog() {
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>
        <Button variant="outline">Talk to sales</Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim" />
        <Dialog.Content className="dialog">
          <Dialog.Title>Tell us what you need</Dialog.Title>
          <Dialog.Description>We answer within one working day.</Dialog.Description>
          <label>
            Work email
            <input type="email" placeholder="you@example.com" />
          </label>
          <div className="dialog-actions">
            <Dialog.Close asChild>
              <Button variant="ghost">Not now</Button>
            </Dialog.Close>
            <Dialog.Close asChild>
              <Button>Request a call</Button>
            </Dialog.Close>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
