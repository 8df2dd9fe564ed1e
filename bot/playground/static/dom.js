// Everything on the page is built from nodes and text, never from HTML strings, so a name stays a name.
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Existing children are kept: replacing one between a finger's down and up would lose the click.
export function setChildCount(parent, count, create) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(create());
}

export function paint(node, { id }) {
  node.dataset.colour = Math.abs(id) % 7;
  return node;
}

const graphemes = new Intl.Segmenter("ru");

export function drawAvatar(node, owner) {
  const [first] = graphemes.segment(owner.name);
  setText(paint(node, owner), first.segment.toUpperCase());
}
