// Pages whose pictures are easy to get wrong. In each, #t is picked. Elements of the class "differs" are masked or left
// out, and are not compared. OTHER stands for another origin.

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const target = (index, wanted) => (index === wanted ? 'id="t" style="background:#fc6"' : "");
const rows = (count, wanted) =>
  repeat(count, (index) => `<div class="row" ${target(index, wanted)}>Row ${index}</div>`);
const BUTTON = '<button id="t" style="padding:10px;background:#fc6">Add to basket</button>';
const SHOP = `<h1>Seed shop</h1><p style="margin:200px 0 0 420px">Tomato, 20 seeds ${BUTTON}</p><p>More text</p>`;
const PROSE =
  "Sow the seeds thinly in a warm bed, water them well, and thin the seedlings once they have four leaves. ";
const table = (css) =>
  `<style>td,th{padding:14px}${css}</style><table><thead><tr><th>Name<th>Count</thead>
  ${repeat(40, (index) => `<tr><td>row ${index}<td ${target(index, 6)}>cell ${index}<br>more`)}</table>`;
const padded = (html) => `<div style="padding:120px">${html}</div>`;
const dark = { colorScheme: "dark" };

export const BASE = `<!doctype html><meta charset="utf-8">
<style>body{font:16px sans-serif;margin:0}.row{padding:12px;border-bottom:1px solid #999}</style>`;

export const pages = {
  "centred column": `<div style="display:flex;flex-direction:column;justify-content:center;align-items:center;height:100vh;gap:24px">
    <h1 id="t" style="background:#fc6;margin:0">Welcome back</h1><p>Pick a plan</p>
    ${repeat(3, (index) => `<div style="height:120px;width:300px;background:#cde">Plan ${index}</div>`)}</div>`,
  "centred card": `<style>.card div{height:70px;background:#cde}</style>
    <div style="min-height:100vh;display:flex;align-items:center;justify-content:center">
    <div class="card" style="padding:24px;border:1px solid #999;display:flex;flex-direction:column;gap:16px;width:300px">
    <h1 id="t">Sign in</h1><div>Name</div><div>Code</div><div>Terms</div><div>Help</div></div></div>`,
  "centred beside a sidebar": `<div style="margin-left:240px;height:320px;display:flex;align-items:center;justify-content:center">
    <button id="t">Centred</button></div>`,
  "centred paragraphs": `<div style="height:100vh;display:flex;flex-direction:column;justify-content:center"><p>one</p>
    <p id="t">TARGET</p><p>three</p><p style="height:100px">four</p><p style="height:200px">five</p></div>`,
  "right to left": `<style>html{direction:rtl}</style><main style="padding:40px"><h1>Seed shop</h1>
    <p>עגבנייה, 20 זרעים (Roma VF) בשקית ${BUTTON}</p><p style="height:300px">طماطم حمراء، More text!</p></main>`,
  "right to left, scrolled sideways": {
    html: `<style>html{direction:rtl}</style><div style="width:3000px;padding:200px 1500px 0 0">Tomato ${BUTTON} שלום</div>`,
  },
  "inline styles": `<main style="min-height:100vh;padding:40px">${SHOP}</main>`,
  grid: `<div style="display:grid;grid-template-columns:repeat(3,1fr);grid-auto-rows:130px;gap:16px;padding:16px">
    ${repeat(15, (index) => `<div ${target(index, 4) || 'style="background:#cde"'}>Card ${index}</div>`)}</div>`,
  "flex menu": `<style>.row{flex:1 0 auto}</style><div style="display:flex;flex-direction:column;width:300px">${rows(16, 5)}</div>`,
  table: table("table{width:100%}"),
  "table with separate borders": table(
    "table{border:3px solid #246;border-spacing:6px}td{border:2px solid #c33}tr{border:9px solid}",
  ),
  "table with collapsed borders": table(`table{border-collapse:collapse;margin:40px;border:4px solid #246}
    tr{border-bottom:2px solid #c33}td+td{border-left:2px solid #393}tr:nth-child(odd){background:#eef}td{overflow:hidden}`),
  "table with a sticky head": `<style>table{border-collapse:collapse;margin:120px}td,th{padding:14px;border-bottom:2px solid #c33}
    th{position:sticky;top:0;z-index:2;background:#fff}</style><table><tr><th>Name<th>Count<tr><td id="t">Bean<td>4</table>`,
  "sticky header": `<div><header style="position:sticky;top:0;background:#246;color:#fff;padding:16px">Garden
    <button id="t">Sign in</button></header>${rows(90)}</div><script>scrollTo(0,1500)</script>`,
  "sticky in a scrolled box": `<div id="b" style="height:300px;width:400px;overflow:auto;margin:60px;border:6px solid #393">
    <div style="position:sticky;top:0;background:#246;color:#fff;padding:12px">Name <button id="t">Sort</button></div>
    ${rows(60)}</div><script>b.scrollTop=900</script>`,
  "row half scrolled out": {
    html: `<div id="b" style="height:300px;width:400px;overflow:auto;margin:160px;border-radius:20px;background:#eef">${rows(60, 9)}</div>
      <script>b.scrollTop=405</script>`,
    position: { x: 50, y: 35 },
  },
  "reversed list": `<div style="height:500px;width:400px;overflow:auto;margin:60px;display:flex;flex-direction:column-reverse">${rows(30, 8)}</div>`,
  "fixed bar over a scrolled page": `${rows(90, 40)}<nav style="position:fixed;inset:330px auto auto 40px;padding:20px;background:#246c;color:#fff">Menu</nav>
    <script>scrollTo(0,1300)</script>`,
  "collapsing margins": `<section><div><div style="margin-top:150px"><h2 style="margin:60px 0">Title</h2></div></div>
    <div style="margin:-20px 0 40px"></div><p id="t" style="margin:30px 200px;background:#fc6">Words</p><p>After</p></section>`,
  "floats and columns":
    padded(`<div style="columns:2;width:600px"><span style="float:left;width:80px;height:80px;background:#393"></span>
    ${PROSE.repeat(2)}<b id="t">Bold</b> ${PROSE.repeat(2)}</div>`),
  "scaled and moved": `<div style="transform:translate(200px,90px) scale(.75);transform-origin:0 0;width:900px;background:#eef">${SHOP}</div>`,
  turned: padded(
    `<div style="rotate:12deg;scale:1.2;width:300px;margin:80px;padding:20px;background:#cde">Tomato and basil ${BUTTON}</div>`,
  ),
  "flipped card": padded(`<style>.side{position:absolute;inset:0;padding:20px;backface-visibility:hidden}</style>
    <div id="t" style="width:200px;height:100px"><div style="position:relative;height:100%;transform-style:preserve-3d;transform:rotateY(180deg)">
    <div class="side" style="background:#fc6;transform:rotateY(180deg)">Back</div><div class="side" style="background:#246">Front</div></div></div>`),
  "zoomed root": `<style>html{zoom:.8}</style>${SHOP}`,
  "zoomed body": `<style>body{zoom:1.25}</style>${SHOP}`,
  "escapes a clip":
    padded(`<div style="position:relative"><div style="overflow:hidden;height:30px;width:200px;background:#cde">Menu<br>cut<br>off
    <ul style="position:absolute;top:30px;margin:0;background:#fff;box-shadow:0 4px 12px #0008"><li>One<li id="t">Two<li>Three</ul></div><p>${PROSE}</p></div>`),
  "stacking order":
    padded(`<style>i{display:block;width:120px;height:80px;margin:0 0 -50px}</style><div id="t" style="width:300px;height:160px">
    <i style="position:relative;z-index:2;background:#c33"></i><i style="position:relative;left:30px;background:#393"></i>
    <i style="z-index:9;margin-left:60px;background:#36c"></i><i style="position:relative;z-index:-1;left:90px;background:#fc6"></i></div>`),
  "modal dialog": {
    html: `${rows(30)}<div style="transform:scale(.5);overflow:hidden;height:0"><dialog id="d"><h2>Delete it?</h2>${BUTTON}</dialog></div>
    <style>::backdrop{background:#0368;backdrop-filter:blur(2px)}</style><script>d.showModal()</script>`,
    // The dialog focuses its button, and the outline stands clear of the ring.
    gap: 4,
  },
  popover: `${rows(30)}<div id="p" popover style="padding:20px">Saved ${BUTTON}</div><script>p.showPopover()</script>`,
  "gradient page": `<style>body{background:linear-gradient(#147,#012);color:#fff;min-height:100vh}</style>${padded(padded('<h2 id="t">White words on a dark page</h2>'))}`,
  "short body with a repeating background": `<style>body{margin:30px;background:linear-gradient(#fc6,#36c)}</style><h2 id="t" style="width:200px">Short page</h2>`,
  "system colours, dark": {
    html: `<style>:root{color-scheme:light dark}</style>${padded('<h2 id="t">System colours <button>Native</button></h2>')}`,
    options: dark,
  },
  "light page, dark system": { html: padded('<h2 id="t">Still light <button>Native</button></h2>'), options: dark },
  "an empty password field": padded(
    '<input id="t" type="password" placeholder="Enter your password" style="font-size:32px;width:420px">',
  ),
  "dark by a meta tag": `<meta name="color-scheme" content="dark">${padded('<h2 id="t">Dark <input placeholder="Search"></h2>')}`,
  "focus and hover": {
    html: padded(`<style>#t:focus{outline:4px solid red;outline-offset:3px}#t:hover{background:yellow}#t{transition:all .3s}</style>
      <input id="t" autofocus>`),
    gap: 10,
  },
  "the browser's focus ring elsewhere": padded(
    `<a href="#" autofocus style="outline-offset:4px">First</a> &nbsp; <b id="t">Second</b>`,
  ),
  "shown by a hovered parent": padded(`<style>.card:not(:hover) a{display:none}.card:hover+p{color:#c33}
    @media (hover:hover){.card{&:hover::after{content:"new";background:#393}}}</style>
    <div class="card"><b id="t">Tomato</b> <a href="#">Edit</a></div><p>Sibling</p>`),
  "a label that lends its hover to a field": padded(`<style>input:hover{background:#fc6}p:hover{background:#246}</style>
    <label id="t" for="name">Name</label><p style="width:300px;padding:12px"><input id="name"></p>`),
  "a clear input over a drawn switch":
    padded(`<span style="position:relative;display:block;width:60px;height:30px;border-radius:15px;background:#393">
    <input id="t" type="checkbox" style="position:absolute;inset:0;width:100%;height:100%;margin:0;opacity:0"></span>`),
  "cut text that is scrolled": padded(
    `<p id="t" style="width:220px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">${PROSE}</p><script>t.scrollLeft=80</script>`,
  ),
  "clamped text that gets no ellipsis":
    padded(`<style>p{-webkit-box-orient:vertical;-webkit-line-clamp:1;overflow:hidden;white-space:nowrap;font-size:30px}</style>
    <div id="t" style="width:220px"><p style="display:flex">${PROSE}</p><p style="display:-webkit-box">${PROSE}</p></div>`),
  "an ellipsis in place of a line's last part":
    padded(`<p id="t" style="width:220px;font-size:30px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis"
    ><i style="display:inline-block;width:185px">Price</i><span>Was 29.90</span></p>`),
  "text that wraps":
    padded(`<p style="width:380px;text-align:justify;line-height:1.8">${PROSE}<a id="t" href="#" style="background:#fc6;padding:2px 6px;border:2px solid #c33">${PROSE}</a> ${PROSE}</p>
    <p style="width:120px;overflow-wrap:anywhere;text-transform:uppercase;letter-spacing:2px">Averyveryverylongwordthatbreaks</p>`),
  "text that is cut":
    padded(`<div id="t" style="width:220px"><p style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis">${PROSE}</p>
    <p style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${PROSE}</p>
    <pre>  if (a)\n    b  = 1;</pre><p style="writing-mode:vertical-rl;height:90px">Up and down we go</p>
    <h1 style="background:linear-gradient(90deg,#c33,#36c);background-clip:text;color:transparent">Gradient</h1></div>`),
  "a long log": {
    html: `<pre id="b" style="height:200px;width:500px;overflow:auto;margin:120px 120px 0">${repeat(5000, (index) => `line ${index} of the log\n`)}</pre>
      <b id="t" style="margin-left:120px">End</b><script>b.scrollTop=30000</script>`,
  },
  "generated content": padded(`<style>label::after{content:" *";color:#c33}.or{display:flex;align-items:center;gap:8px}
    .or::before,.or::after{content:"";flex:1;height:4px;background:#246}.dot{position:relative}
    .dot::after{content:"3";position:absolute;top:-10px;right:-14px;padding:2px 6px;border-radius:9px;background:#c33;color:#fff}
    .steps{counter-reset:step 4}.steps p::before{counter-increment:step;content:counter(step) ") "}li::marker{color:#c33}</style>
    <div id="t" style="width:300px"><label>Name</label><div class="or">or</div><p><span class="dot">Inbox</span></p><ol start="8"><li>Sow<li><p>Water</p><li>Reap</ol>
    <ul><li>Bean</ul><div class="steps"><p>One</p><p>Two</p></div><q>Quoted</q><details><summary>More</summary>Hidden <b>words</b></details></div>`),
  "a list with marks of its own":
    padded(`<style>li::before{content:"+";color:#393}</style><ul id="t" style="list-style:none;width:200px;font-size:30px">
    <li>Bean<li>Pea</ul>`),
  controls:
    padded(`<form id="t" style="width:420px"><fieldset><legend>Plot</legend><input placeholder="Name"> <input type="submit" value="Save">
    <button disabled>Off</button><p><textarea placeholder="Notes"></textarea> <progress value=".6"></progress></p>
    <input placeholder="Styled" style="border:0;border-bottom:3px solid #246;padding:8px;background:#eef"></fieldset></form>`),
  "an unpainted radio over its icon":
    padded(`<p id="t" style="position:relative;width:300px">Theme <b style="background:#fc6">Sun</b>
    <input type="radio" checked style="appearance:none;position:absolute;left:60px;width:40px;height:20px"></p>`),
  drawings:
    padded(`<svg style="display:none"><symbol id="leaf" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5" fill="currentColor"/></symbol></svg>
    <style>.bar{fill:var(--bar)}</style><div id="t" style="width:400px;--bar:#c33"><svg width="40" height="40" style="color:#393"><use href="#leaf"/></svg>
    <svg width="40" height="40" style="fill:#36c"><use href="/sprite.svg#square"/></svg>
    <svg width="260" height="120" viewBox="0 0 130 60"><linearGradient id="g"><stop stop-color="#fc6"/><stop offset="1" stop-color="#246"/></linearGradient>
    <mask id="m"><rect width="100%" height="100%" fill="#fff"/><rect width="20" height="10"/></mask>
    <rect width="60" height="20" fill="url(#g)" mask="url(#m)"/><g transform="translate(70 5)"><rect class="bar" width="20" height="40"/><text y="52" font-size="8">May</text></g>
    <foreignObject y="25" width="60" height="30"><b style="font-size:9px">Inner HTML</b></foreignObject></svg></div>`),
  "a shape in a chart": padded(
    `<svg width="300" height="200"><rect width="60" height="200" fill="#246"/><rect id="t" x="90" y="80" width="60" height="120" fill="#fc6"/></svg>`,
  ),
  images:
    padded(`<div id="t" style="width:420px"><img src="/photo.png" width="120" height="60" style="object-fit:cover;border-radius:20px">
    <img src="/sprite.svg" width="60"><span style="display:inline-block;width:100px;height:60px;background:url(/photo.png) 0 0/30px"></span>
    <span style="display:inline-block;width:60px;height:60px;background:#c33;mask:url(/sprite.svg) 0 0/contain"></span>
    <canvas id="c" width="60" height="60"></canvas></div><script>c.getContext("2d").fillRect(10,10,40,40)</script>`),
  "broken images":
    padded(`<p id="t" style="width:420px">Posters <img src="/none.png" alt="" style="display:block;width:80px;height:60px">
    <span style="display:flex;flex-direction:column;height:60px"><img src="/none.png" alt="" style="width:80px;flex:1"></span>
    <img src="/none.png" alt="Bean" width="80" height="60"></p>`),
  "WebGL that draws each frame": padded(`<canvas id="t" width="300" height="200"></canvas>
    <script>const g=t.getContext("webgl");(function f(){g.clearColor(0,.6,.2,1);g.clear(g.COLOR_BUFFER_BIT);requestAnimationFrame(f)})()</script>`),
  "WebGL that drew once": {
    html: padded(`<canvas id="t" class="differs" width="300" height="200"></canvas>
      <script>const g=t.getContext("webgl");g.clearColor(0,.6,.2,1);g.clear(g.COLOR_BUFFER_BIT)</script>`),
    caveats: ["left-out"],
  },
  "files from another origin": {
    html: padded(`<div id="t" style="width:420px">Photos <img class="differs" src="OTHER/photo.png" width="100">
      <iframe class="differs" src="OTHER/photo.png" width="100" height="60"></iframe>
      <div class="differs" style="height:40px;background:url(OTHER/photo.png)"></div></div>`),
    position: { x: 5, y: 5 },
    caveats: ["left-out"],
  },
  "web font": padded(
    `<style>@font-face{font-family:Own;src:url(/font.woff2);font-weight:100 900}</style><p id="t" style="font:700 22px Own,serif;width:400px">${PROSE}</p>`,
  ),
  "web font from another origin":
    padded(`<style>@font-face{font-family:Far;src:url(OTHER/font.woff2)}b::before{content:"Wim"}</style>
    <p id="t" style="font:22px Far,serif;width:400px">${PROSE}<b style="font-weight:400"></b></p>`),
  "shadow roots and slots": padded(`<x-card><b id="t">Slotted</b> words</x-card><script>
    document.querySelector("x-card").attachShadow({mode:"open"}).innerHTML="<style>p{padding:20px;background:#cde}p:hover{color:#c33}</style><p>Before <slot></slot></p>"</script>`),
  frame: {
    html: padded(
      `Outside <iframe style="border:8px solid #246;width:400px;height:200px" srcdoc='<body style="background:#eef;height:900px"><h2>Inside</h2>${BUTTON}'></iframe>`,
    ),
    inFrame: true,
  },
  "taller than the window": `${rows(3)}<section id="t" style="width:500px;background:#eef">${rows(24)}</section>${rows(20)}`,
  "fields with values": {
    html: padded(`<p id="t" style="width:500px">Fields <input class="differs" value="Tomato"> <input class="differs" type="range" value="100">
      <label><input class="differs" type="checkbox" checked> on</label> <select class="differs"><option>Bean</select></p>`),
    position: { x: 5, y: 5 },
    caveats: ["masked"],
  },
  "characters that XML forbids": padded(
    `<p id="t"></p><script>t.textContent="a <b> & 100% #1 \\u200b\\"c\\"";t.after(Object.assign(document.createElement("p"),{textContent:"\\u0001\\ud800",className:"differs"}))</script>`,
  ),
};
