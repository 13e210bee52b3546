// Filters and keys. The page reads in full without this script, unless it is so large that it is packed.
const packed = document.getElementById("packed");
if (packed) packed.outerHTML = await unpack(packed.dataset.chunks.trim().split(" "));

// Each chunk is deflated HTML, in Base64.
async function unpack(chunks) {
  let html = "";
  for (const chunk of chunks) {
    const bytes = Uint8Array.from(atob(chunk), (digit) => digit.charCodeAt());
    html += await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  }
  return html;
}

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const target = (link) => byId(link.hash.slice(1));
const [find, rule] = ["find", "rule"].map(byId);
const boxes = ["changed", "unseen", "alarm", "withheld"].map(byId);
const bar = document.querySelector(".filters");
const turns = all(".turn");
const NEIGHBOURS = 25; // More turns than fit in the distance at which a browser starts to draw.

// The filters live in the address, so that Back, Reload and a bookmark keep them.
function readAddress() {
  const given = new URLSearchParams(location.search);
  for (const field of [find, rule]) field.value = given.get(field.id) ?? "";
  if (rule.selectedIndex < 0) rule.value = "";
  for (const box of boxes) box.checked = given.has(box.id);
  filter();
}

function writeAddress(typing = false) {
  const given = new URLSearchParams();
  for (const field of [find, rule]) if (field.value) given.set(field.id, field.value);
  for (const box of boxes) if (box.checked) given.set(box.id, "1");
  const address = Object.assign(new URL(location), { search: given, hash: "" });
  filter();
  // A word is one step back, not one for each letter.
  history[typing && history.state?.typing ? "replaceState" : "pushState"]({ typing }, "", address);
}

function filter() {
  const word = find.value.trim().toLowerCase();
  const has = (element) => element.textContent.toLowerCase().includes(word);
  const flags = boxes.filter((box) => box.checked).map((box) => box.id);
  for (const part of all(".conversation")) {
    const named = !word || all("h2, h2 + p", part).some(has);
    const own = all(".turn", part);
    for (const turn of own) {
      turn.hidden = !(
        (!rule.value || turn.dataset.rules.split(" ").includes(rule.value)) &&
        flags.every((flag) => flag in turn.dataset) &&
        (named || all(".prompt, .text", turn).some(has))
      );
    }
    part.hidden = own.every((turn) => turn.hidden);
  }
  for (const link of all(".timeline a")) link.classList.toggle("muted", target(link).hidden);
  for (const link of all("#index a")) link.parentElement.hidden = target(link).hidden;
  const shown = turns.filter((turn) => !turn.hidden).length;
  for (const pause of all(".pause")) pause.hidden = shown < turns.length;
  const listed = all("#index li:not([hidden])").length;
  const within = listed && shown < turns.length ? `, in ${listed} of ${all("#index li").length} conversations` : "";
  byId("shown").textContent = `Showing ${shown} of ${turns.length} turns${within}`;
}

// A turn far from the screen has only a guessed height, so those around the place are drawn first.
function land(place) {
  if (!place || place.closest("[hidden]")) return;
  const shown = turns.filter((turn) => !turn.hidden);
  const at = shown.findIndex((turn) => place.contains(turn));
  const near = shown.slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS);
  for (const part of near.flatMap((turn) => [turn, turn.parentElement])) part.classList.add("drawn");
  const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  document.documentElement.style.scrollPaddingTop = `${covered + 8}px`;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

function step(by) {
  const shown = turns.filter((turn) => !turn.hidden);
  const focus = document.activeElement;
  const here = shown.indexOf(focus.closest(".turn"));
  const from = focus.closest(".conversation") ?? document;
  const onward = (part) => part.getBoundingClientRect().bottom > 0;
  const first = () => shown.find((turn) => from.contains(turn) && [turn.parentElement, turn].every(onward));
  land(here < 0 ? first() : shown[here + by]);
}

function followAddress() {
  readAddress();
  land(target(location));
}

find.addEventListener("input", () => writeAddress(true));
for (const field of [rule, ...boxes]) field.addEventListener("change", () => writeAddress());
addEventListener("popstate", followAddress);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-rule]");
  const link = event.target.closest("a[href^='#']");
  if (button) {
    rule.value = button.dataset.rule;
    writeAddress();
    rule.focus();
  } else if (link && target(link).hidden) {
    event.preventDefault();
    history.pushState(null, "", Object.assign(new URL(link.href), { search: "" }));
    followAddress();
  }
});

// A timeline is one stop for Tab, and the arrow keys move along it.
for (const link of all(".timeline a")) link.tabIndex = -1;
for (const timeline of all(".timeline")) timeline.querySelector("a").tabIndex = 0;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || [find, rule].includes(event.target)) return;
  const timeline = event.target.closest(".timeline");
  const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (timeline && along) {
    const links = all("a", timeline);
    links[links.indexOf(event.target) + along]?.focus();
    event.preventDefault();
  } else if (event.key === "j" || event.key === "k") {
    step(event.key === "j" ? 1 : -1);
  }
});

bar.hidden = false;
followAddress();
