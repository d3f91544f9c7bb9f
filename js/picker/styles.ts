// The styles of what shows before a pick. Code that loads later brings its own.
export const styles = `
*{box-sizing:border-box}
[hidden]{display:none!important}
.marks,.launcher,dialog{all:initial;position:fixed;color-scheme:light dark;direction:ltr;
--accent:#6550f0;--ink:light-dark(#1b1b1f,#fff);--soft:light-dark(#5f5f69,#a8a8b3);
--paper:light-dark(#fff,#1b1b1f);--line:light-dark(#e2e2e7,#38383f);
font:500 12px/16px system-ui,sans-serif;color:var(--ink)}
::backdrop{display:none}
.marks{top:0;left:0;pointer-events:none}
.marks>*,.shapes>*{position:fixed}
.outline,.picked,.area{border:1.5px solid var(--accent);box-shadow:0 0 0 1px #fff6}
.outline,.area{background:#6550f00f}
.sealed{pointer-events:auto}
.margin{border:solid #f59e0b2e}
.padding{border:solid #10b98126}
.gap{background:repeating-linear-gradient(-45deg,#d946ef52 0 1px,#d946ef14 0 5px)}
.pill,.toast{padding:4px 9px;border-radius:7px;background:#1b1b1f;color:#fff;width:max-content;
max-width:calc(100vw - 16px);box-shadow:0 0 0 1px #fff3,0 2px 8px #0003}
.pill{display:flex;gap:7px;white-space:nowrap;overflow:hidden}
.pill span{color:#a8a8b3}
.pill code{font:11px/16px ui-monospace,monospace;color:#c9bcff}
.toast{translate:-50%;padding:7px 14px;border-radius:15px}
.spoken{clip-path:inset(50%);width:1px;overflow:hidden}
button{all:unset;cursor:pointer;border-radius:6px}
button:focus-visible{outline:2px solid var(--accent);outline-offset:-2px}
.launcher{display:flex;background:var(--paper);border:1px solid var(--line);
translate:-100%;touch-action:none;flex-direction:row-reverse;padding:2px;border-radius:18px;
pointer-events:auto;box-shadow:0 2px 8px #0003}
.launcher.left{translate:none;flex-direction:row}
.launcher.faint{opacity:.3}
.launcher button{display:grid;place-items:center;width:28px;height:28px;border-radius:50%;color:var(--soft)}
.launcher button:hover{color:var(--ink)}
.launcher button[aria-pressed=true]{color:#fff;background:var(--accent)}
.launcher:is(.faint,:not(:hover,:focus-within)) button+button{display:none}
svg{width:16px;height:16px;fill:none;stroke:currentColor;stroke-width:1.5;stroke-linejoin:round}
dialog{display:flex;flex-direction:column;gap:6px;top:0;left:0;width:384px;visibility:hidden;pointer-events:none}
iframe{width:100%;height:142px;border:0}
@media print{.marks,.launcher,dialog{display:none}}`;
