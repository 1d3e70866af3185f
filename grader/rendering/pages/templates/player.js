"use strict";

function painter(picture) {
  const changes = JSON.parse(picture.dataset.changes);
  const withClasses = (selector) =>
    [...picture.querySelectorAll(selector)].map((part) => [part, part.getAttribute("class")]);
  const nodes = withClasses(".node");
  const links = withClasses(".link, .label");

  return (index) => {
    const marks = new Map();
    for (const [key, status, parent] of changes.slice(0, index + 1).flat()) {
      marks.set(key, { status, parent });
    }
    for (const [node, classes] of nodes) {
      node.setAttribute("class", `${classes} ${marks.get(node.dataset.key)?.status || "unseen"}`);
    }
    for (const [link, classes] of links) {
      const { from, to } = link.dataset;
      const ways = classes.includes("two-way") ? [[from, to], [to, from]] : [[from, to]];
      const way = ways.find(([parent, child]) => marks.get(child)?.parent === parent);
      const kept = way && (marks.get(way[1]).status.match(/solution|superseded/)?.[0] ?? "pointer");
      link.setAttribute("class", `${classes} ${kept ?? "unseen"}`);
    }
    reveal(picture, picture.querySelector(".current") ?? picture.querySelector(".waiting"));
  };
}

// Scrolls the picture alone: scrollIntoView would move the page too.
function reveal(picture, node) {
  if (!node) return;
  const inner = node.getBoundingClientRect();
  const outer = picture.getBoundingClientRect();
  const x = inner.x + inner.width / 2 - outer.x - outer.width / 2;
  const y = inner.y + inner.height / 2 - outer.y - outer.height / 2;
  picture.scrollBy(Math.abs(x) > outer.width / 4 ? x : 0, Math.abs(y) > outer.height / 4 ? y : 0);
}

function start(player) {
  const slider = player.querySelector("input");
  const buttons = player.querySelectorAll("button");
  const painters = [...player.querySelectorAll(".picture")].map(painter);
  const target = (move) => {
    const [first, now, last] = [slider.min, slider.value, slider.max].map(Number);
    const back = Math.max(first, now - 1);
    const next = Math.min(last, now + 1);
    return { first, back, next, last, start: Number(player.dataset.start) }[move];
  };
  const show = () => {
    const index = slider.value - slider.min;
    for (const steps of player.querySelectorAll(".steps")) {
      [...steps.children].forEach((step, n) => (step.hidden = n !== index));
    }
    for (const paint of painters) paint(index);
    player.querySelector("output").textContent = slider.value;
    // A button that was truly disabled would lose the focus, and with it the keys.
    for (const button of buttons) {
      button.disabled = false;
      button.setAttribute("aria-disabled", target(button.dataset.go) === slider.valueAsNumber);
    }
  };
  const go = (move) => {
    slider.value = target(move);
    show();
  };
  for (const button of buttons) button.addEventListener("click", () => go(button.dataset.go));
  slider.addEventListener("input", show);
  for (const part of player.querySelectorAll(".buttons, input, .legend")) part.hidden = false;
  show();
  return go;
}

function heightInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

const players = new Map([...document.querySelectorAll(".player")].map((p) => [p, start(p)]));

// The keys move the player in use or, once that is scrolled away, the one most in view.
document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const used = event.target.closest(".player");
  const [nearest] = [...players.keys()].sort((a, b) => heightInView(b) - heightInView(a));
  event.preventDefault();
  players.get(used && heightInView(used) > 0 ? used : nearest)(move);
});
