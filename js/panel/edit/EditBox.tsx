// The request box while the Text or the Style tab is open.
import { useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "../controls.tsx";
import { draft } from "../draft.ts";
import { tellPage } from "../page.ts";
import { Heading, Places } from "../Picked.tsx";
import { state } from "../state.ts";
import { editors } from "./editors.ts";
import { focusField, forgetTyped } from "./flow.ts";
import { holdFocus } from "../focus.ts";

export function EditBox() {
  const [showsPlaces, setShowsPlaces] = useState(false);
  const editor = editors.find(({ kind }) => kind === draft.editing);
  const { pick } = state;
  useLayoutEffect(() => {
    const release = holdFocus(focusField);
    return () => {
      release();
      tellPage({ type: "end-preview" });
    };
  }, [editor]);

  function escape(event: KeyboardEvent) {
    if (event.key === "Escape" && !event.isComposing && !event.defaultPrevented && editor) forgetTyped(editor.kind);
  }
  return (
    <div class="composer" onKeyDown={escape}>
      <Heading open={showsPlaces} onToggle={() => setShowsPlaces(!showsPlaces)} onScope={focusField} />
      {pick && showsPlaces && <Places pick={pick} />}
      <div class="edit" role="tabpanel" aria-label={editor?.label}>
        {editor && <editor.Tab pick={draft.outlined ? pick : undefined} />}
      </div>
      <Problem>{state.problem}</Problem>
    </div>
  );
}
