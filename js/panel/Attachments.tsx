// The images that go with a request or a note, and the button that adds one.
import { useRef } from "preact/hooks";
import type { Picture } from "../wire.gen.ts";
import { setReferences } from "./attach.ts";
import { references } from "./draft.ts";
import { IconButton, icons, Image } from "./later-controls.tsx";
import { t } from "./later-strings.ts";

export function Attachments({ pictures, onChange }: { pictures: Picture[]; onChange(pictures: Picture[]): void }) {
  if (!pictures.length) return null;
  return (
    <ul class="attachments">
      {pictures.map((picture, index) => (
        <li key={picture.hash}>
          <Image picture={picture} label={t("details.image", index + 1)} />
          <IconButton
            icon={icons.close}
            label={t("details.removeImage", index + 1)}
            onClick={() => onChange(pictures.filter((other) => other !== picture))}
          />
        </li>
      ))}
    </ul>
  );
}

export const BoxAttachments = () => <Attachments pictures={references()} onChange={setReferences} />;

export function AttachButton({ onFiles }: { onFiles(files: File[]): void }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={icons.image} label={t("details.attach")} onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
