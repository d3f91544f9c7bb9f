// Nothing here gives the frame or its ancestors an opacity, a filter or a transform: the panel refuses to send when it
// is covered or distorted.
export const styles = `
*{box-sizing:border-box}
[hidden]{display:none!important}
.marks,.launcher,dialog{all:initial;position:fixed;color-scheme:light dark;direction:ltr;
--accent:#6550f0;--ink:light-dark(#18181b,#f4f4f5);--soft:light-dark(#5f5f69,#a8a8b3);
--paper:light-dark(#fff,#1b1b1f);--line:light-dark(#e2e2e7,#38383f);
--shadow:0 1px 2px #0000001a,0 10px 32px -6px #00000047;
font:500 12px/16px ui-sans-serif,system-ui,sans-serif;color:var(--ink)}
::backdrop{display:none}
.marks{top:0;left:0;pointer-events:none;z-index:2147483647}
.marks>*,.shapes>*{position:fixed}
.shield{inset:0;pointer-events:auto}
.outline,.picked,.area{border:1.5px solid var(--accent);box-shadow:0 0 0 1px #fff6}
.outline,.area{background:#6550f00f}
.picked{border-width:2px}
.sealed{pointer-events:auto}
.margin{border:solid #f59e0b2e}
.padding{border:solid #10b98126}
.gap{background:repeating-linear-gradient(-45deg,#d946ef52 0 1px,#d946ef14 0 5px)}
.pill,.toast{padding:4px 9px;border-radius:7px;background:#18181b;color:#fff;width:max-content;
max-width:calc(100vw - 16px);box-shadow:0 0 0 1px #ffffff29,0 4px 12px #00000038}
.pill{display:flex;gap:7px;white-space:nowrap;overflow:hidden}
.pill span{color:#b4b4bf}
.pill code{font:11px/16px ui-monospace,monospace;color:#c9bcff}
b{font-weight:650}
.toast{inset:12px 0 auto;margin:auto;padding:7px 14px;border-radius:15px}
.spoken{clip-path:inset(50%);width:1px;overflow:hidden}
button{all:unset;cursor:pointer;border-radius:6px}
button:focus-visible{outline:2px solid var(--accent);outline-offset:-2px}
.launcher{display:flex;background:var(--paper);border:1px solid var(--line);
right:16px;bottom:16px;z-index:2147483646;flex-direction:row-reverse;padding:2px;border-radius:18px;
pointer-events:auto;box-shadow:0 2px 8px #00000024}
.launcher button{display:grid;place-items:center;width:28px;height:28px;border-radius:50%;color:var(--soft)}
.launcher button:hover{color:var(--ink);background:#8882}
.launcher button[aria-pressed=true]{color:#fff;background:var(--accent)}
.launcher:not(:hover,:focus-within) button+button{display:none}
svg{width:16px;height:16px;fill:none;stroke:currentColor;stroke-width:1.5;stroke-linecap:round;stroke-linejoin:round}
dialog{display:flex;flex-direction:column;gap:6px;top:0;left:0;width:384px;visibility:hidden;pointer-events:none}
dialog:popover-open,dialog[open]{visibility:visible}
nav{flex:none;height:26px}
dialog>*{pointer-events:auto}
iframe,.notice{flex:none;width:100%;border:0;border-radius:14px;box-shadow:var(--shadow)}
iframe{color-scheme:normal;background:#fff}
@media(prefers-color-scheme:dark){iframe{background:#1b1b1f}}
@media print{.marks,.launcher,dialog{display:none}}`;
