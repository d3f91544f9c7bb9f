// Uploads the images that the user attaches.
import { MaxPictureMB, MaxPictures, type Picture } from "../wire.gen.ts";
import { fail } from "./box.ts";
import { call } from "./daemon.ts";
import { draft, editRequest, references } from "./draft.ts";
import { t } from "./later-strings.ts";
import { update } from "./state.ts";

/** One place is the screenshot's. */
const MAX_REFERENCES = MaxPictures - 1;

/** Settles once the request box has all that was attached to it. */
export let uploads: Promise<unknown> = Promise.resolve();

function base64(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Adds files to a list of references, which the user may change while they upload. */
export async function attachTo(files: File[], get: () => Picture[], set: (pictures: Picture[]) => void) {
  for (const file of files) {
    if (file.size > MaxPictureMB << 20) throw new Error(t("details.largeImage", file.name, MaxPictureMB));
    if (get().length >= MAX_REFERENCES) throw new Error(t("details.manyImages", MAX_REFERENCES));
    const picture = await call("upload", { kind: "reference", data: await base64(file) });
    set([...get().filter(({ hash }) => hash !== picture.hash), picture]);
  }
}

export function setReferences(pictures: Picture[]) {
  editRequest({ pictures: [...(draft.pictures ?? []).filter(({ kind }) => kind !== "reference"), ...pictures] });
}

/** Attaches files to the request box. One that is refused keeps no other out. */
export function attach(files: File[]) {
  update({ problem: "" });
  for (const file of files)
    uploads = uploads.then(() => attachTo([file], () => references(), setReferences)).catch(fail);
}
